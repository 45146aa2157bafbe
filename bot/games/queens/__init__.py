"""/queens play and /queens place: N queens as a game."""
