"""Files that users bring and keep: bytes in, checked values out."""
