"""Coloured queens. `/queens play 7 colours` starts it, and the daily puzzle is one."""
