"""From a design, which has its own walls, to a proven circuit."""
