"""The jobs behind the commands: options in, files out."""
