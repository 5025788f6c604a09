"""The paper that the user's country uses."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

LETTER_COUNTRIES = frozenset(
    ("US", "CA", "MX", "PR", "BZ", "CL", "CO", "CR", "GT", "NI", "PA", "PH", "SV", "VE")
)
# Windows gives a country's two letters under this number, in at most nine characters.
_LOCALE_SISO3166CTRYNAME = 0x5A
_LONGEST_COUNTRY_CODE = 9


def local_paper() -> str:
    """The usual paper where this computer stands: "a4" or "letter"."""
    chosen = os.environ.get("LC_ALL") or os.environ.get("LC_PAPER")
    # Editors' terminals set LANG=en_US anywhere, so the system's setting comes before it.
    return paper_for(chosen or _system_locale() or os.environ.get("LANG", ""))


def paper_for(locale: str) -> str:
    """The usual paper in a locale, such as en_US.UTF-8, zh-Hant-TW or en_US@rg=gbzzzz (GB)."""
    override = re.search(r"rg=([a-z]{2})", locale, re.IGNORECASE)
    country = override or re.search(r"[_-]([a-z]{2})\b", locale, re.IGNORECASE)
    return "letter" if country and country[1].upper() in LETTER_COUNTRIES else "a4"


def _system_locale() -> str:
    """The locale in the settings of Windows or macOS, or "" if there is none."""
    system: str = sys.platform
    if system == "win32":
        import ctypes

        country = ctypes.create_unicode_buffer(_LONGEST_COUNTRY_CODE)
        kernel = vars(ctypes)["windll"].kernel32
        if kernel.GetLocaleInfoEx(None, _LOCALE_SISO3166CTRYNAME, country, len(country)):
            return f"und_{country.value}"  # The language is undetermined.
    if system == "darwin":
        import plistlib

        with suppress(OSError, ValueError, RuntimeError):
            settings = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return str(plistlib.loads(settings.read_bytes()).get("AppleLocale", ""))
    return ""
