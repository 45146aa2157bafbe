"""Discord's side of what all games share."""
