"""The built-in tracks. Data only."""
