"""The pages of a league, besides its race sheets."""
