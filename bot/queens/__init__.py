"""/queens show, next, prev, count and solve. The game is in `bot.games.queens`."""
