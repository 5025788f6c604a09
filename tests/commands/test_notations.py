"""Any race gives one verdict, however it is written down."""

import random
from collections import Counter
from dataclasses import replace

import pytest
from courses import file, load, ring, sprint

from paperrace import PaperraceError
from paperrace.formats.moves import moves_text, parse_moves
from paperrace.game.driving import Game
from paperrace.game.geometry import REST, Move
from paperrace.game.race import Entry, Race, play
from paperrace.game.rules import CLASSIC, VECTOR
from paperrace.language import band_of
from paperrace.pages.parts.words import Words
from paperrace.products.judging.positions import as_meant
from paperrace.products.judging.steps import steps_of, take_step

OILY = load(ring(version=2, oil=[[13, 3], [14, 4], [15, 2]], checkpoints=[[[16, 8], [21, 8]]]))
RESTART = replace(CLASSIC, restart=True)
RULES = (CLASSIC, RESTART, VECTOR, replace(RESTART, choices=25), replace(CLASSIC, choices=5))
AS_ON_THE_KEY = Words("en", "pair", band_of(7))


def random_race(game, chance):
    """Cars on any rings, which crash, slip and stop early. Also where each one's arrows end."""
    starts = chance.sample(game.track.starts, chance.randint(1, 4))
    race = Race(game, [Entry(f"Car {n}", start) for n, start in enumerate(starts)])
    moves, ends = [[] for _ in starts], [[] for _ in starts]
    while (n := race.mover) is not None:
        move = max(chance.choices(race.choices, k=2))
        if chance.random() < 0.06:
            move = Move(move.across + chance.randint(-3, 3), move.up + chance.randint(-3, 3))
        if chance.random() < 0.06:
            move = None
        else:
            moves[n].append(move)
            ends[n].append(race.results[n].car.point.after(move))
        race.move(move)
    for n, result in enumerate(race.results):
        if result.status != "running" and ends[n] and chance.random() < 0.3:  # It drove on.
            moves[n].append(Move(1, 0))
            ends[n].append(ends[n][-1].after(Move(1, 0)))
    cars = zip(race.results, starts, moves, strict=True)
    return [Entry(result.player, start, tuple(own)) for result, start, own in cars], ends


def pairs(listed, between=" ", pattern="({},{})"):
    return between.join(pattern.format(*pair) for pair in listed)


# Each gives what follows the name, from a car's ring, its entry and the ends of its arrows.
NOTATIONS = {
    "moves": lambda at, car, _: f"{at}: {pairs(car.moves)}",
    "bare": lambda at, car, _: f"{at}: {pairs(car.moves, pattern='{},{}')}",
    "dashes": lambda at, car, _: f"{at}: {pairs(car.moves, ' - ', '{},{}')}",
    "arrows": lambda at, car, _: (
        f"{at}: " + ", ".join(AS_ON_THE_KEY.value(m).text for m in car.moves)
    ),
    "from the ring": lambda _, car, ends: f": {pairs([car.start, *ends])}",
    "from the named ring": lambda at, car, ends: f"{at}: {pairs([car.start, *ends], ' → ')}",
    "after the ring": lambda at, _, ends: f"{at}: {pairs(ends)}",
}


def read(game, text):
    return as_meant(game, parse_moves(file(text), game.track.starts))


def cannot_say(game, notation, entries):
    """Whether the notation writes this race just as it writes another."""
    if notation == "arrows":  # With no arrow at all, "0, 0" is a pair.
        return all(move == REST for car in entries for move in car.moves)
    if notation != "after the ring":
        return False
    # A first point that is the car's ring is its start, and one out of reach shows no positions.
    results = play(game, entries)
    return any(result.refused and not result.log for result in results) or any(
        car.moves[:1] == (REST,) for car in entries
    )


@pytest.mark.parametrize("notation", NOTATIONS)
def test_any_race_reads_as_the_same_moves_in_every_notation(notation):
    seen = Counter()
    for seed in range(150):
        game = Game(OILY, RULES[seed % len(RULES)])
        entries, ends = random_race(game, random.Random(seed))
        if cannot_say(game, notation, entries):
            continue
        text = "\n".join(
            car.player + NOTATIONS[notation](f" @{OILY.starts.index(car.start) + 1}", car, own)
            for car, own in zip(entries, ends, strict=True)
        )
        try:
            meant, _ = read(game, text)
        except PaperraceError as error:
            seen[error.args[0].key] += 1
            continue
        assert meant == entries, (seed, text)
        for result in play(game, meant):
            seen[result.status] += 1
            seen["hit"] += any(not turn.crash.wall for turn in result.crashes)
            seen["restarted"] += any(turn.crash for turn in result.log[:-1])
    assert all(seen.pop(kind) >= 10 for kind in ("out", "illegal", "running", "hit", "restarted"))
    seen.pop("finished", 0)
    # What is left are the refusals, and only positions can be unclear.
    assert set(seen) <= ({"moves.restarted", "moves.two_starts"} if "ring" in notation else set())
    assert seen.total() < 20


def test_any_race_passes_to_the_screen_and_to_a_file_unchanged():
    for seed in range(60):
        game = Game(OILY, RULES[seed % len(RULES)])
        entries, _ = random_race(game, random.Random(seed))
        race = Race(game, entries)
        for step in steps_of(game, entries):
            take_step(race, step)
        on_screen = [(result.log, result.refused) for result in race.results]
        assert on_screen == [(result.log, result.refused) for result in play(game, entries)], seed
        assert read(game, moves_text(entries, OILY.starts))[0] == entries, seed


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Al: 1,0 - 2,0 3,0", "a dash may be a minus sign"),
        ("Al: (11,3) (11,5)", "started there, or gone there from start point 1"),
        ("Al @1: (11,5) (12,5)", "which is start point 4"),
        ("Al: (11,2) (12,2)\nBo: (11,2) (12,3)", r"Al and Bo both start at \(11,2\)"),
        ("Al: (11,2) (11,1) (11,2) (12,2)", "may be a move that stays there, or no move"),
    ],
)
def test_a_line_with_two_meanings_is_refused_with_both(text, why):
    with pytest.raises(PaperraceError, match=why):
        read(Game(OILY, RESTART), text)


def test_a_reading_that_is_only_the_likelier_one_gets_a_note():
    _, notes = read(Game(OILY, CLASSIC), "Al: (11,2) (12,2)\nBo: (12,3)")
    assert [note.key for note in notes] == ["moves.positions", "moves.mixed"]
    _, (note,) = read(Game(load(sprint()), replace(CLASSIC, choices=25)), "Al: (2,2) (3,2)")
    assert note.key == "moves.either"


def test_dashes_that_would_do_as_minus_signs_get_a_note():
    (entry,), (note,) = read(Game(OILY, CLASSIC), "Al: 0,1 - 1,1")
    assert (entry.moves, note.key) == (((0, 1), (1, 1)), "moves.joined")
    for typed in ("1,0 - 2,0", "0,1 - 0,2"):
        assert read(Game(OILY, CLASSIC), f"Al: {typed}")[1] == []


@pytest.mark.parametrize("typed", ["0,0 0,1 - 1,1", "0,1 -1,1", "0,1; - 1,1", "- 1,0 - 1,1"])
def test_a_minus_sign_may_still_stand_apart(typed):
    (entry,), notes = read(Game(OILY, CLASSIC), f"Al: {typed}")
    assert (entry.moves[-1], notes) == ((-1, 1), [])


def test_a_step_onto_a_ring_that_an_earlier_car_has_left_is_a_move():
    (_, second), _ = read(Game(OILY, CLASSIC), "Al: (12,2) (14,2)\nBo: (11,2) (12,2)")
    assert second == ("Bo", (11, 3), ((0, -1), (1, 0)))
