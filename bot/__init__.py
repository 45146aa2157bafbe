"""The Discord bot and the command line. The puzzles are solved in `solvers` and drawn in `render`."""
