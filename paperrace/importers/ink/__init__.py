"""From the ink on a board to a design."""
