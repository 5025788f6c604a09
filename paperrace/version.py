"""The version. Raise it whenever a seed starts to give a different track."""

VERSION = "1.3.0"
