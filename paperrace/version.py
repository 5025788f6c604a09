"""The version. Raise it whenever a seed starts to give a different track."""

VERSION = "1.4.0"
