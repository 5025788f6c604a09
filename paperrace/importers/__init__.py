"""From a photo, a sketch or an outline to a track."""
