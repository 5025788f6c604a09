"""Seeds as they are printed, and the command in the footer."""

import re
from collections.abc import Mapping
from pathlib import PurePath
from urllib.parse import unquote

from paperrace.chance import SEED_LETTERS, Chance, fresh_seed
from paperrace.errors import OptionError
from paperrace.formats.text import one_line
from paperrace.formats.track_source import REMEMBERED
from paperrace.jobs.plan import Plan
from paperrace.messages import flag, typed
from paperrace.option_kinds import Input
from paperrace.options import options_of

LONGEST_SEED = 60
# What a shell acts on even in double quotes, and what would not be read or copied as it was meant.
_UNSAFE = re.compile(
    r'["$`\\!%]|^ | $|(?<= ) |[^ -~¡«°·»¿-\u017f\u0386\u0388-\u045f\u0490\u0491\u2013\u2014\u2019]'
)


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


def settled_seed(seed: str | None) -> str:
    return printable(fresh_seed() if seed is None else seed)


def command(plan: Plan, name: str, settled: Mapping[str, object]) -> str:
    """All that is `settled`, and every other option for the sheet that is not as usual."""
    options, source = plan.options, plan.source
    settled = {**settled, "paper": plan.paper.name, "track": source and source.label}
    if not source and plan.rules.laps > 1:  # The usual square is then another.
        settled["square"] = plan.paper.square
    values = vars(options) | {name: plan.remembered.settled(name) for name in REMEMBERED}
    settings: list[tuple[str, str | None]] = []
    for own, option in options_of(name).items():
        value = settled.get(own, values.get(own))
        passed_on = getattr(source.options, own, None) if source and own != "square" else None
        usual = value == option.usual and passed_on in (None, value) and own not in settled
        if value is None or usual or option.part == "files":
            continue
        if isinstance(value, bool):
            settings.append((flag(own if value else f"no_{own}"), None))
        elif isinstance(option.kind, Input):  # Files go without their folders.
            settings.append((flag(own), PurePath(str(value)).name))
        else:
            texts = (one_line(typed(v)) for v in (value if isinstance(value, tuple) else [value]))
            # Only a seed may be empty.
            settings += ((flag(own), text) for text in texts if text or own in settled)
    escaping = any(_UNSAFE.search(text or "") for _, text in settings)
    words = ["paperrace", name, *["--escaped"] * escaping]
    for word, text in settings:
        words.append(word if text is None else word + _value(_escaped(text) if escaping else text))
    return " ".join(words)


def _value(text: str) -> str:
    """Only double quotes work in sh, PowerShell and cmd alike, and PowerShell may drop `""`."""
    if not text:
        return "="
    return f" {text}" if re.fullmatch(r"\w[\w./:+=-]*", text) else f' "{text}"'


def _escaped(text: str) -> str:
    """As in a web address, but with + for %, which cmd would act on."""
    return _UNSAFE.sub(
        lambda found: "+" + found[0].encode(errors="surrogatepass").hex("+").upper(),
        text.replace("+", "+2B"),
    )


def unescaped(text: str) -> str:
    coded = text.replace("%", "%25")
    try:
        return unquote(re.sub(r"\+(?=[0-9A-Fa-f]{2})", "%", coded), errors="surrogatepass")
    except UnicodeError:
        raise OptionError(f"With --escaped, {text!r} spells no text. Check its + codes.") from None
