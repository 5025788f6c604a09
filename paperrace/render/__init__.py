"""Marks and type, and their writers: PDF, SVG and PNG."""
