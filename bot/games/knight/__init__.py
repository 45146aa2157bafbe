"""/knight: the tour as a game, on any board or as one of thirty puzzles."""
