"""The games, each in its own folder, and what they share: starting and joining, history and undo, and who did what.

game      one position with its rules, as a frozen value (solvers/play.py)
kind      one sort of game, such as coloured queens: how it is stored, described and drawn
match     a game as people play it, with its counts and every position that it has been in
order     what every game accepts besides its own moves, such as Undo
action    a move or an order
outcome   a match after an action, and what came of that action
keypad    the row and the mode that a message's buttons show
scene     what one message shows: a match, what just happened in it, and a keypad
"""
