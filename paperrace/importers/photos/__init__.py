"""From a picture to the ink on a board: of our blank sheet, or of any paper."""
