"""The products that judge a given track, and the races on it."""
