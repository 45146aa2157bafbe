"""The Discord bot and the command line: wiring and words."""
