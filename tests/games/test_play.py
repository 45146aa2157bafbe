"""The shared rules, without Discord, on a game that the bot has never heard of."""

from dataclasses import dataclass, replace
from enum import Enum

import pytest

from bot.games import play
from bot.games.actions import Look, Order
from bot.games.match import Deed, Kind, Player
from bot.games.outcomes import Absence, Absent, Declined, Event, Hitch
from bot.games.play import Intent, Wish
from bot.store.formats import Format
from bot.store.games import Home, Shelf
from solvers.play import Illegal, Stage

Fault = Enum("Fault", "TOO_FAR")


@dataclass(frozen=True)
class Climb:
    steps: int
    count = 1


@dataclass(frozen=True)
class Ladder:
    """Reach the top exactly."""

    top: int
    rung: int = 0
    stage: Stage = Stage.PLAYING

    def apply(self, move):
        if (rung := self.rung + move.steps) > self.top:
            raise Illegal(Fault.TOO_FAR)
        return replace(self, rung=rung, stage=Stage.SOLVED if rung == self.top else Stage.PLAYING)

    def opening(self):
        return Ladder(self.top)

    def give_up(self):
        return replace(self, stage=Stage.GIVEN_UP)

    def name_move(self, move):
        return str(move.steps)

    def parse_move(self, name):
        return Climb(int(name))


LADDER = Kind("ladder", Format(Ladder, lambda game: game.rung <= game.top))
HOME = Home(1, False, LADDER.name)
ANN, BOB = Player(7, "Ann", "en-US"), Player(8, "Bob", "zh-CN")


@pytest.fixture
def wish(database):
    def wish(match_id, game, is_met_by=None, home=HOME, **more):
        wished = Wish(match_id, game, is_met_by or (lambda other: other.opening() == game), **more)
        return database.run(play.begin, LADDER, home, ANN, wished)

    return wish


@pytest.fixture
def do(database):
    async def do(*actions, match_id=1, by=ANN, **more):
        for action in actions:
            outcome = await database.run(play.act, LADDER, HOME, by, Intent(match_id, lambda _, a=action: a, **more))
        return outcome

    return do


async def test_undo_takes_back_anything_and_says_who_did(wish, do):
    await wish(1, Ladder(9))
    await do(Climb(2), Climb(3), Order.RESTART, Climb(1), Order.GIVE_UP)
    undone = [(await do(Order.UNDO, by=BOB)).match for _ in range(5)]
    assert [match.game for match in undone] == [Ladder(9, rung) for rung in (1, 0, 5, 2, 0)]
    assert undone[2].last == Deed(Order.RESTART, True, BOB.id, "Bob")
    assert (undone[-1].moves, undone[-1].hints, undone[-1].locale) == (3, 1, ANN.locale)
    assert (await do(Order.UNDO)).event == Declined(Order.UNDO, Hitch.UNTOUCHED)


async def test_what_is_declined_changes_nothing(wish, do):
    await wish(1, Ladder(3))
    match = (await do(Climb(2))).match
    too_far, stale = await do(Climb(2)), await do(Order.RESTART, saw=lambda now: now.version < match.version)
    assert (too_far.event.reason, stale.event.reason) == (Fault.TOO_FAR, Hitch.MOVED_ON)
    assert too_far.match == stale.match == (await do(Look(2))).match == match


async def test_a_win_stands(wish, do):
    await wish(1, Ladder(3))
    won = (await do(Climb(3))).match
    for action in (*Order, Climb(0)):
        outcome = await do(action)
        assert (outcome.match, outcome.event.reason) == (won, Hitch.OVER)


async def test_asking_twice_about_one_position_is_one_hint(wish, do):
    await wish(1, Ladder(3))
    assert (await do(Order.HINT, Order.HINT, Climb(1), Order.HINT)).match.hints == 2


async def test_a_hint_that_leaves_something_behind_is_a_change_and_two_at_once_are_one(database, wish, do):
    helpful = replace(LADDER, after_hint=lambda game: replace(game, rung=min(game.rung + 1, 2)))

    def hint(version):
        intent = Intent(1, lambda _: Order.HINT, lambda match: match.version == version)
        return database.run(play.act, helpful, HOME, BOB, intent)

    await wish(1, Ladder(9))
    first, late = await hint(0), await hint(0)
    assert (first.event, first.match.last) == (Event.CHANGED, Deed(Order.HINT, False, BOB.id, "Bob"))
    assert (late.event.reason, late.match.game, late.match.hints) == (Hitch.MOVED_ON, Ladder(9, 1), 1)
    later = [await hint(version) for version in (1, 2, 2)]
    assert [(each.event, each.match.hints) for each in later] == [(Event.CHANGED, 2), *[(Event.HINTED, 3)] * 2]
    undone = (await do(Order.UNDO)).match
    assert (undone.game, undone.hints, undone.moves) == (Ladder(9, 1), 3, 0)


async def test_a_wish_joins_or_is_told_what_is_in_the_way_and_replaces_only_the_match_that_it_names(wish, do):
    await wish(1, Ladder(9))
    assert (await wish(2, Ladder(8))).event is Event.BEGAN, "an untouched game holds no work"
    await do(Climb(1), match_id=2)
    assert (await wish(3, Ladder(8))).event is (await wish(3, Ladder(5), lambda other: True)).event is Event.JOINED
    assert (await wish(3, Ladder(5))).event is (await wish(3, Ladder(5), replacing=1)).event is Event.IN_THE_WAY
    assert (await wish(3, Ladder(5), home=Home(ANN.id, True, LADDER.name))).event is Event.BEGAN
    assert (await wish(4, Ladder(5), replacing=2)).replaced_id == 2
    with pytest.raises(Absent) as absent:
        await do(Climb(1), match_id=2)
    assert absent.value.why is Absence.REPLACED


async def test_a_wish_may_say_which_other_games_will_do(wish):
    await wish(1, Ladder(9))
    outcomes = [await wish(2, Ladder(top), lambda other, top=top: other.top % 2 == top % 2) for top in (7, 8)]
    assert [(each.event, each.match.game.top) for each in outcomes] == [(Event.JOINED, 9), (Event.BEGAN, 8)]


async def test_a_game_that_was_given_up_comes_back_once_its_place_is_free(wish, do):
    await wish(1, Ladder(9))
    await do(Climb(2), Climb(3), Order.GIVE_UP)
    await wish(2, Ladder(2))
    await do(Climb(1), match_id=2)
    assert (await do(Order.UNDO)).event.reason is Hitch.PLACE_TAKEN
    await do(Climb(1), match_id=2)
    assert [(await do(Order.UNDO)).match.game for _ in range(2)] == [Ladder(9, 5), Ladder(9, 2)]


@pytest.mark.parametrize("state", ["", "[]", '{"top": "high"}', '{"top": 3, "rung": 4}'])
async def test_a_game_that_cannot_be_read_is_named_as_such_and_can_be_replaced(database, wish, do, state):
    await wish(1, Ladder(3))
    await database.run(lambda transaction: Shelf(transaction, HOME).save(state=state))
    with pytest.raises(Absent) as absent:
        await do(Climb(1))
    assert absent.value.why is Absence.UNREADABLE and (await wish(2, Ladder(3))).event is Event.BEGAN_AFRESH
