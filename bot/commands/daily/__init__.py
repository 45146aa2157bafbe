"""The daily puzzle, and what brings a server back to it."""
