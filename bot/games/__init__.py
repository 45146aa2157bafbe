"""What all games share, once: where a game lives, who did what, history and undo, joining. No Discord, no sentences.

game      a position, with its rules (solvers/play.py)
match     a game as people play it: the position, with its counts, its history and its last change
home      where a match lives: a channel's slot, a person's own, or a person's for one day
action    a move of the game, or an order that every game takes, such as Undo
outcome   the match after a request, and the event that says what the request did
"""
