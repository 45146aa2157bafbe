"""The games, each in its own folder, and what they share: starting and joining, history and undo, and who did what.

`match` and `play` hold the shared logic, `words` its sentences, and `command` its Discord side.

game      a position, with its rules (solvers/play.py)
match     a game as people play it: the position, with its counts, its history and its last change
kind      one sort of game, such as coloured queens, and how it is stored
slot      room for one match at a time; plain and coloured queens share a slot
key       where a match is stored: in a slot of a channel, of a person, or of a person for one day or race
seat      what one person has at a match: their keypad, and the position that they last left
keypad    a person's chosen row and mode, which decide what a column's button does for them
action    a move of the game, or a common action that every game accepts, such as Undo
result    the match after a request, and the event that says what the request did
"""
