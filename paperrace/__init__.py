"""Printable sheets for the pencil games Racetrack and Vector race."""
