"""What is to be printed, decided once: options settle into a spec, and chance composes a set."""
