"""The paper that the user's country uses."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

LETTER_COUNTRIES = frozenset(
    ("US", "CA", "MX", "PR", "BZ", "CL", "CO", "CR", "GT", "NI", "PA", "PH", "SV", "VE")
)
_LOCALE_SISO3166CTRYNAME = 0x5A


def local_paper() -> str:
    """Editors' terminals set LANG=en_US anywhere, so the system's own region comes before it."""
    chosen = os.environ.get("LC_ALL") or os.environ.get("LC_PAPER")
    return paper_for(chosen or _region() or os.environ.get("LANG", ""))


def paper_for(locale: str) -> str:
    """From such names as en_US.UTF-8, zh-Hant-TW and en_US@rg=gbzzzz, whose region is GB."""
    found = re.search(r"rg=([a-z]{2})", locale, re.I) or re.search(
        r"[_-]([a-z]{2})\b", locale, re.I
    )
    return "letter" if found and found[1].upper() in LETTER_COUNTRIES else "a4"


def _region() -> str:
    system: str = sys.platform
    if system == "win32":
        import ctypes

        country = ctypes.create_unicode_buffer(9)
        kernel = vars(ctypes)["windll"].kernel32
        if kernel.GetLocaleInfoEx(None, _LOCALE_SISO3166CTRYNAME, country, len(country)):
            return f"und_{country.value}"
    if system == "darwin":
        import plistlib

        with suppress(OSError, ValueError, RuntimeError):
            settings = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return str(plistlib.loads(settings.read_bytes()).get("AppleLocale", ""))
    return ""
