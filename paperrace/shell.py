"""A command as text that sh, PowerShell and cmd all read alike."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from paperrace.errors import OptionError

Setting = tuple[str, str | None]  # a flag and its value; a switch has none

# What a shell acts on even in double quotes, and what would not be read or copied as it was meant.
_UNSAFE = re.compile(
    r'["$`\\!%]|^ | $|(?<= ) |[^ -~¡«°·»¿-\u017f\u0386\u0388-\u045f\u0490\u0491\u2013\u2014\u2019]'
)
_BARE = re.compile(r"\w[\w./:+=-]*")


def command_line(name: str, settings: Sequence[Setting]) -> str:
    """Return the command. If a value is unsafe, all are escaped, and the command says so."""
    escaping = not all(is_safe(value or "") for _, value in settings)
    words = ["paperrace", name]
    if escaping:
        words.append("--escaped")
    for flag, value in settings:
        if value is None:
            words.append(flag)
        elif value == "":
            words.append(f"{flag}=")  # PowerShell may drop "".
        else:
            words += [flag, quoted(_escaped(value) if escaping else value)]
    return " ".join(words)


def is_safe(text: str) -> bool:
    """Return whether every shell reads a text as it stands, once it is quoted."""
    return not _UNSAFE.search(text)


def quoted(text: str) -> str:
    """Return the text, in double quotes if it needs any. No others work in every shell."""
    return text if _BARE.fullmatch(text) else f'"{text}"'


def _escaped(text: str) -> str:
    """Return the text coded as in a web address, but with + for %, which cmd would act on."""

    def coded(unsafe: re.Match[str]) -> str:
        return "+" + unsafe[0].encode(errors="surrogatepass").hex("+").upper()

    return _UNSAFE.sub(coded, text.replace("+", "+2B"))


def unescaped(text: str) -> str:
    """Return the value that a command with --escaped means."""
    as_address = re.sub(r"\+(?=[0-9A-Fa-f]{2})", "%", text.replace("%", "%25"))
    try:
        return unquote(as_address, errors="surrogatepass")
    except UnicodeError:
        raise OptionError(f"With --escaped, {text!r} spells no text. Check its + codes.") from None
