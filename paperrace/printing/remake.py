"""Seeds as they are printed, and the command in the footer."""

import re
import shlex
from collections.abc import Mapping
from pathlib import Path

from paperrace.circuits.chance import SEED_LETTERS, Chance
from paperrace.files.text import one_line
from paperrace.options import USUAL_RULES, USUAL_SQUARE, Options
from paperrace.printing.job import Job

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


def command(job: Job, name: str, leading: Mapping[str, object]) -> str:
    """`leading` holds the options that settle the track. Files go without their folders."""
    options, usual = job.options, Options()
    values = dict(leading)
    inherited = job.source and job.source.rules
    values["rules"] = job.rules if {job.rules, inherited} - {USUAL_RULES, None} else None
    values["paper"] = job.paper.name
    values["square"] = job.paper.square if job.paper.square != USUAL_SQUARE else None
    for option in ("lang", "style", "notation", "log", "exercises"):
        if getattr(options, option) != getattr(usual, option):
            values[option] = getattr(options, option)
    values["template"], values["font"] = (
        path and Path(path).name for path in (options.template, options.font)
    )
    values["title"] = one_line(options.title or "") or None
    words = ["paperrace", name]
    for option, value in values.items():
        if value is True:
            words.append(f"--{option}")
        elif value is not None:
            words += (
                f"--{option}",
                _quoted(str(value).removesuffix(".0") if isinstance(value, float) else str(value)),
            )
    return " ".join(words)


def _quoted(text: str) -> str:
    """Double quotes where they are safe, since those work in every shell."""
    if re.fullmatch(r"[\w./:+=-]+", text):
        return text
    return shlex.quote(text) if re.search(r'["$`\\!%]', text) else f'"{text}"'
