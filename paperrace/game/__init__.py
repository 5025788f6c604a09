"""The game itself, in exact arithmetic. It knows nothing of paper, files or chance."""
