"""Failures that the user can mend. Each message names the cause and the way out."""


class PaperraceError(Exception):
    """A file, a track or a request that paperrace cannot use."""


class OptionError(PaperraceError):
    """A wrong call: an option is out of range, or two options clash."""
