"""What a track can teach: a model lap, answers to the debrief, and exercises."""
