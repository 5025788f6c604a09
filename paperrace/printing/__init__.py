"""A set under a look, as pages in files and as a report. Nothing here uses chance or a default."""
