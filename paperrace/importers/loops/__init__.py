"""From a bare loop, which has no width or scale, to a proven circuit."""
