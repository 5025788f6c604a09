"""Every printed word, by language. Data only."""
