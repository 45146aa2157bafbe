"""Boards as PNG, GIF and plain text."""

from render.api import queens_png
from render.tour import tour_gif, tour_png

__all__ = ["queens_png", "tour_gif", "tour_png"]
