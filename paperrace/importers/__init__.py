"""From a drawing or an outline to a track."""
