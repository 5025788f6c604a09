"""Seeds as they are printed, and the command in the footer."""

import re
import shlex
from collections.abc import Mapping
from pathlib import PurePath

from paperrace.chance import SEED_LETTERS, Chance
from paperrace.formats.text import one_line
from paperrace.formats.track_source import REMEMBERED
from paperrace.jobs.plan import Plan
from paperrace.messages import flag, typed
from paperrace.option_kinds import Input
from paperrace.options import options_of

LONGEST_SEED = 60


def printable(seed: str) -> str:
    """The seed itself if it can be read off paper and typed; else letters that stand for it."""
    if (
        len(seed) <= LONGEST_SEED
        and seed == one_line(seed)
        and re.fullmatch("[ -\u017f\u0386-\u045f]*", seed)
    ):
        return seed
    chance = Chance(one_line(seed))
    return "".join(chance.pick(SEED_LETTERS) for _ in range(10))


def command(plan: Plan, name: str, settled: Mapping[str, object]) -> str:
    """All that is `settled`, and every other option for the sheet that is not as usual."""
    options, source = plan.options, plan.source
    settled = {**settled, "paper": plan.paper.name, "track": source and source.label}
    if not source and plan.rules.laps > 1:  # The usual square is then another.
        settled["square"] = plan.paper.square
    values = vars(options) | {name: plan.remembered.settled(name) for name in REMEMBERED}
    words = ["paperrace", name]
    for own, option in options_of(name).items():
        value = settled.get(own, values[own])
        passed_on = getattr(source.options, own) if source and own != "square" else None
        usual = value == option.usual and passed_on in (None, value) and own not in settled
        if value is None or usual or option.part == "files":
            continue
        # Files go without their folders, and only a seed may be empty.
        text = PurePath(str(value)).name if isinstance(option.kind, Input) else typed(value)
        if isinstance(value, bool):
            words.append(flag(own if value else f"no_{own}"))
        elif (text := one_line(text)) or own in settled:
            words += flag(own), _quoted(text)
    return " ".join(words)


def _quoted(text: str) -> str:
    """Double quotes where they are safe, since those work in every shell."""
    if re.fullmatch(r"[\w./:+=-]+", text):
        return text
    return shlex.quote(text) if re.search(r'["$`\\!%]', text) else f'"{text}"'
