"""Marks and type, and their two writers: PDF and SVG."""
