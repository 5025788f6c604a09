"""From a centre line to a proven track: walls, lines, checkpoints and a grade."""
