"""Boards as PNG, GIF and plain text."""

from render.tour import tour_gif, tour_png

__all__ = ["tour_gif", "tour_png"]
