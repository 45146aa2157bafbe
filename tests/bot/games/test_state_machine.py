"""Three people press anything on any message that they have seen, and type commands, with restarts between.

No position is ever lost, and each person can get back the one that they last left.
"""

import json
import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from itertools import count

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from tests.support.chat import driven
from tests.support.loopback import ClickFailed
from tests.support.sweeps import slow

ORDERS = {"Undo", "Restart", "Give up", "Check", "Redo"}
OPENINGS = [
    "/queens play",
    "/queens play 4 classic",
    "/queens play 5",
    "/queens play 6",
    "/knight",
    "/knight 4x3",
    "/daily",
]
OPENINGS += ["/queens play private", "/queens play 5 private", "/knight private"]
COMMANDS = st.sampled_from([*OPENINGS, "/queens place b1", "/queens place a1 d2 c3 b4", "/queens place d2 private"])
PEOPLE = st.integers(0, 2)


@dataclass
class Stored:
    position: dict
    earlier: list

    def is_shown_by(self, seen):
        position = self.position
        if position["stage"] == "given up":
            return "Given up" in seen.text
        if "path" in position:
            square = name(position["path"][-1], position["board"]["files"])
            return position["stage"] == "solved" or f"on {square} and has visited {len(position['path'])} " in seen.alt
        size = int(re.search(r"(\d+)×", seen.alt)[1])
        return seen.queens == {name(queen, size) for queen in position.get("fixed", []) + position["placed"]}


def name(square, files):
    return f"{'abcdefghijkl'[square % files]}{square // files + 1}"


def stored_games(path):
    with closing(sqlite3.connect(path)) as connection:
        query = "SELECT game_id, state FROM games WHERE state IS NOT NULL"
        games = {game_id: Stored(json.loads(state), []) for game_id, state in connection.execute(query)}
        query = "SELECT game_id, h.state FROM games JOIN history h USING (owner_id, personal, slot)"
        query += " WHERE h.depth < games.depth ORDER BY h.depth"
        for game_id, state in connection.execute(query):
            games[game_id].earlier.append(json.loads(state))
    return games


def game_of(control):
    found = re.search(r"\.(?:(?:do|post|mine):[^:]+|new):(\d+)", control["custom_id"])
    return found and int(found[1])


class Club(RuleBasedStateMachine):
    def __init__(self, chat, database, run, number):
        super().__init__()
        self.chat, self.database, self.run, self.screens = chat, database, run, []
        self.left = {}  # by person: the id of the shared game that they last changed, and the position they left
        run(self.move_in(number))

    async def move_in(self, number):
        chat = self.chat
        self.channel = chat.guild.create_text_channel(f"room{number}")
        self.people = [chat.guild.add_member(chat.env.create_user(f"p{number}n{each}")) for each in range(3)]

    @initialize(command=st.sampled_from(OPENINGS[:6]))
    def begin(self, command):
        self.type(0, command)

    @rule(person=PEOPLE, command=COMMANDS)
    def type(self, person, command):
        before = stored_games(self.database)
        self.judge(before, person, self.run(self.chat.type(command, self.people[person], self.channel)))

    @rule(presses=st.lists(st.tuples(PEOPLE, st.integers(0, 3) | st.integers(0, 30), st.integers(-4, 24)), max_size=5))
    def press(self, presses):
        for person, age, choice in presses:
            seen = [screen for owner, screen in self.screens if screen.controls and owner in (None, person)]
            screen = seen[-1 - age % len(seen)]
            self.press_one(person, screen, screen.controls[choice % len(screen.controls)])

    @rule(person=PEOPLE)
    def get_the_last_board_back(self, person):
        """From the newest message of that game, whatever has become of it."""
        if person not in self.left:
            return
        game_id, position = self.left[person]
        screen = next(
            each for owner, each in self.screens[::-1] if owner is None and game_id in map(game_of, each.controls)
        )
        screen = self.run(self.chat.now(screen))
        if not {"More", "My last board"} & set(screen.labels):
            return  # they ended it themselves
        before = stored_games(self.database)
        reply = self.run(
            self.chat.press(screen, "More" if "More" in screen.labels else "My last board", by=self.people[person])
        )
        if "My last board" in reply.labels and not reply.data:
            reply = self.run(self.chat.press(reply, "My last board", by=self.people[person]))
        assert Stored(position, []).is_shown_by(reply)
        self.judge(before, person, reply)

    @rule()
    def restart(self):
        self.run(self.chat.restart())

    def press_one(self, person, screen, control):
        before, label, pressed = stored_games(self.database), control["label"], game_of(control)
        message = self.run(self.chat.now(screen))
        try:
            reply = self.run(self.chat.press(screen, label, by=self.people[person]))
        except ClickFailed:
            return
        if label in ORDERS and pressed in before and stored_games(self.database)[pressed] != before[pressed]:
            assert not message.data or before[pressed].is_shown_by(message), (
                "it acted on a position that its message did not show"
            )
            if label == "Undo":
                before[pressed].position = before[pressed].earlier.pop()
        if label == "Replace it":
            before.pop(pressed, None)
        self.judge(before, person, reply, pressed if label != "Replace it" else None)

    def judge(self, before, person, reply, pressed=None):
        assert "went wrong" not in reply.text and "can't read" not in reply.text
        after = stored_games(self.database)
        for game_id, old in before.items():
            new = after.get(game_id)
            if not new and reply.private and "brought back" in reply.text:  # a private game goes on under a new id
                new = after[game_of(reply.button("Undo"))]
            if new and new.position != old.position and not reply.private and reply.data:
                if new.position["stage"] == "playing":
                    self.left[person] = game_id, new.position
                elif new.position["stage"] == "solved":
                    self.left.pop(person, None)
            if old.earlier and not (new and new.position["stage"] == "solved"):
                assert new, "a game with moves in it is gone"
                positions = [*old.earlier, old.position]
                assert [*new.earlier, new.position][: len(positions)] == positions, "Undo cannot get back there"
        if reply.data and (shown := next(filter(None, map(game_of, reply.controls)), pressed)):
            assert after[shown].is_shown_by(reply)
        self.screens.append((person if reply.private else None, reply))


@pytest.mark.parametrize("runs", [3, slow(10)])
async def test_nothing_is_lost_and_every_reply_shows_the_stored_board(chat, tmp_path, runs):
    rooms, effort = count(), settings(max_examples=runs, stateful_step_count=25, phases=[Phase.generate])
    await driven(
        lambda run: run_state_machine_as_test(
            lambda: Club(chat, tmp_path / "bot.db", run, next(rooms)), settings=effort
        )
    )
