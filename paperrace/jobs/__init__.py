"""One function for each command: options and named bytes in, named bytes out."""
