"""What outlives a restart: each channel's games and position, and each person's daily puzzles."""
