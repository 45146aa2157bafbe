"""Three people press anything on any message that they have seen, and type commands, with restarts between."""

import json
import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from itertools import count

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from tests.support.chat import driven
from tests.support.loopback import ClickFailed

ORDERS = {"Undo", "Restart", "Give up", "Check"}
OPENINGS = ["/queens play", "/queens play 4 classic", "/queens play 5", "/knight", "/knight 4x3", "/daily"]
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
        query = "SELECT game_id, h.state FROM games JOIN history h USING (owner_id, personal, slot) ORDER BY h.depth"
        for game_id, state in connection.execute(query):
            games[game_id].earlier.append(json.loads(state))
    return games


def game_of(control):
    found = re.search(r"\.(?:do:[^:]+|replace):(\d+)", control["custom_id"])
    return found and int(found[1])


class Club(RuleBasedStateMachine):
    def __init__(self, chat, database, run, number):
        super().__init__()
        self.chat, self.database, self.run, self.screens = chat, database, run, []
        run(self.move_in(number))

    async def move_in(self, number):
        chat = self.chat
        self.channel = chat.guild.create_text_channel(f"room{number}")
        self.people = [chat.guild.add_member(chat.env.create_user(f"p{number}n{each}")) for each in range(3)]

    @initialize(command=st.sampled_from(OPENINGS[:5]))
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

    @rule()
    def restart(self):
        self.run(self.chat.restart())

    def press_one(self, person, screen, control):
        before, label, pressed = stored_games(self.database), control["label"], game_of(control)
        try:
            reply = self.run(self.chat.press(screen, label, by=self.people[person]))
        except ClickFailed:
            return
        if label in ORDERS and pressed in before and stored_games(self.database)[pressed] != before[pressed]:
            assert before[pressed].is_shown_by(screen), "it acted on a position that its message did not show"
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
            if old.earlier and not (new and new.position["stage"] == "solved"):
                assert new, "a game with moves in it is gone"
                positions = [*old.earlier, old.position]
                assert [*new.earlier, new.position][: len(positions)] == positions, "Undo cannot get back there"
        if reply.data and (shown := next(filter(None, map(game_of, reply.controls)), pressed)):
            assert after[shown].is_shown_by(reply)
        self.screens.append((person if reply.private else None, reply))


async def test_nothing_is_lost_and_every_reply_shows_the_stored_board(chat, tmp_path):
    rooms, effort = count(), settings(max_examples=10, stateful_step_count=25)
    await driven(
        lambda run: run_state_machine_as_test(
            lambda: Club(chat, tmp_path / "bot.db", run, next(rooms)), settings=effort
        )
    )
