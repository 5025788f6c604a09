"""Measure a server of our own, on the loopback address, and print each figure beside its target.

Usage: python scripts/benchmark_server.py
"""

import sys
from concurrent.futures import ThreadPoolExecutor

from measuring import resident, show, summary, timed

# isort: split
from serving import Server, serving

CLIENTS = 20
PREVIEW = {"key": 1, "format": "svg", "paper": "a4"}


def sound(server: Server, task: str, **values: object) -> dict:
    reply = server.post(task, **values)
    if reply.status != 200:
        sys.exit(f"{task}: {reply.status} {reply.data[:200]!r}")
    return reply.json


def previews(server: Server) -> None:
    new, changed = [], []
    for seed in range(60):
        new.append(timed(lambda n=seed: sound(server, "make", seed=n, **PREVIEW)))
        change = ({"style": "colour"}, {"title": f"Race {seed}"}, {"lang": "fr"})[seed % 3]
        changed.append(
            timed(lambda n=seed, c=change: sound(server, "make", seed=n, **PREVIEW, **c))
        )
    show("a new track's preview, with key", summary(new), "250 ms")
    show("a change of words or style", summary(changed), "100 ms")


def race(server: Server, seed: int) -> list[float]:
    """Four cars that each take the fastest choice that is safe."""
    moves, seconds, turn = [], [], {}

    def ask() -> None:
        nonlocal turn
        turn = sound(server, "position", seed=seed, cars="a\nb\nc\nd", moves=" ".join(moves))[
            "turn"
        ]

    sound(server, "board", seed=seed)
    while turn is not None and len(moves) < 160:
        seconds.append(timed(ask))
        if turn:
            best = max(
                turn["choices"], key=lambda c: (c["fate"] == "safe", abs(complex(*c["move"])))
            )
            moves.append("{},{}".format(*best["move"]))
    return seconds


def crowd(server: Server, round_: int) -> list[int]:
    def client(n: int) -> list[int]:
        paths = (
            f"/{name}?seed={round_}-{n}-{k}" for k in range(3) for name in ("sheet.svg", "key.pdf")
        )
        return [server.get(path).status for path in ("/", *paths)]

    with ThreadPoolExecutor(CLIENTS) as clients:
        return [status for own in clients.map(client, range(CLIENTS)) for status in own]


if __name__ == "__main__":
    with serving() as running:
        sound(running, "make", **PREVIEW)
        previews(running)
        show("a move on screen", summary([s for n in range(3) for s in race(running, n)]), "50 ms")
        statuses, memory = [], []
        for number in range(6):
            statuses += crowd(running, number)
            memory.append(resident(running.process.pid))
        errors = sum(status != 200 for status in statuses)
        show(
            f"{CLIENTS} clients at once",
            f"{errors} errors in {len(statuses)}; MB: {memory}",
            "0; steady",
        )
