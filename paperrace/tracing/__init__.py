"""Finding the loop in a picture or an outline."""
