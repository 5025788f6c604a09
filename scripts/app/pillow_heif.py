"""The app's stand-in for pillow-heif, whose wheels hold a GPL encoder. pi-heif only decodes."""

from pi_heif import register_heif_opener

__all__ = ["register_heif_opener"]
