"""Par, laps and races, from bit boards that are derived from the rules."""
