"""The shared rules, without Discord, on a game that the bot has never heard of."""

from dataclasses import dataclass, replace
from enum import Enum

import pytest

from bot.games import play
from bot.games.match import (
    CommonAction,
    Declined,
    Event,
    GameNotFound,
    Kind,
    LastAction,
    NotFoundReason,
    Page,
    Player,
    Rejection,
    Slot,
)
from bot.games.play import ActionRequest, StartRequest
from bot.store.formats import Format
from bot.store.games import GameKey, GameRows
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


LADDER = Kind(Format(Ladder, lambda game: game.rung <= game.top))
SLOT = Slot("ladder", (LADDER,))
KEY = GameKey(1, False, SLOT.name)
ANN, BOB = Player(7, "Ann", "en-US"), Player(8, "Bob", "zh-CN")


@pytest.fixture
def start(database):
    def start(match_id, game, accepts=None, key=KEY, **more):
        wanted_game = StartRequest(
            match_id, LADDER, game, accepts or (lambda other: other.game.opening() == game), **more
        )
        return database.run(play.begin, SLOT, key, ANN, wanted_game)

    return start


@pytest.fixture
def do(database):
    async def do(*actions, match_id=1, by=ANN, **more):
        for action in actions:
            outcome = await database.run(
                play.act, SLOT, KEY, by, ActionRequest(match_id, lambda _, a=action: a, **more)
            )
        return outcome

    return do


async def test_undo_takes_back_anything_and_says_who_did(start, do):
    await start(1, Ladder(9))
    await do(Climb(2), Climb(3), CommonAction.RESTART, Climb(1), CommonAction.GIVE_UP)
    undone = [(await do(CommonAction.UNDO, by=BOB)).match for _ in range(5)]
    assert [match.game for match in undone] == [Ladder(9, rung) for rung in (1, 0, 5, 2, 0)]
    assert undone[2].last == LastAction(CommonAction.RESTART, True, BOB.id, "Bob")
    assert (undone[-1].moves, undone[-1].hints, undone[-1].locale) == (3, 1, ANN.locale)
    assert (await do(CommonAction.UNDO)).event == Declined(CommonAction.UNDO, Rejection.UNTOUCHED)


async def test_what_is_declined_changes_nothing(start, do):
    await start(1, Ladder(3))
    match = (await do(Climb(2))).match
    too_far, stale = (
        await do(Climb(2)),
        await do(CommonAction.RESTART, is_current=lambda now: now.version < match.version),
    )
    assert (too_far.event.reason, stale.event.reason) == (Fault.TOO_FAR, Rejection.MOVED_ON)
    assert too_far.match == stale.match == (await do(Page.MORE)).match == match


async def test_a_win_stands(start, do):
    await start(1, Ladder(3))
    won = (await do(Climb(3))).match
    for action in (*CommonAction, Climb(0)):
        outcome = await do(action)
        assert (outcome.match, outcome.event.reason) == (won, Rejection.OVER)


async def test_asking_twice_about_one_position_is_one_hint(start, do):
    await start(1, Ladder(3))
    assert (await do(CommonAction.HINT, CommonAction.HINT, Climb(1), CommonAction.HINT)).match.hints == 2


async def test_a_hint_that_leaves_something_behind_is_a_change_and_two_at_once_are_one(database, start, do):
    helpful = replace(LADDER, after_hint=lambda game: replace(game, rung=min(game.rung + 1, 2)))

    def hint(version):
        request = ActionRequest(1, lambda _: CommonAction.HINT, lambda match: match.version == version)
        return database.run(play.act, Slot("ladder", (helpful,)), KEY, BOB, request)

    await start(1, Ladder(9))
    first, late = await hint(0), await hint(0)
    assert (first.event, first.match.last) == (Event.CHANGED, LastAction(CommonAction.HINT, False, BOB.id, "Bob"))
    assert (late.event.reason, late.match.game, late.match.hints) == (Rejection.MOVED_ON, Ladder(9, 1), 1)
    later = [await hint(version) for version in (1, 2, 2)]
    assert [(each.event, each.match.hints) for each in later] == [(Event.CHANGED, 2), *[(Event.HINTED, 3)] * 2]
    undone = (await do(CommonAction.UNDO)).match
    assert (undone.game, undone.hints, undone.moves) == (Ladder(9, 1), 3, 0)


async def test_a_request_joins_or_is_told_what_is_in_the_way_and_replaces_only_the_match_that_it_names(start, do):
    await start(1, Ladder(9))
    assert (await start(2, Ladder(8))).event is Event.BEGAN, "an untouched game holds no work"
    await do(Climb(1), match_id=2)
    assert (await start(3, Ladder(8))).event is (await start(3, Ladder(5), lambda other: True)).event is Event.JOINED
    assert (
        (await start(3, Ladder(5))).event
        is (await start(3, Ladder(5), may_replace=lambda match: match.id == 1)).event
        is Event.IN_THE_WAY
    )
    assert (await start(3, Ladder(5), key=GameKey(ANN.id, True, SLOT.name))).event is Event.BEGAN
    assert (await start(4, Ladder(5), may_replace=lambda match: match.id == 2)).replaced_id == 2
    with pytest.raises(GameNotFound) as absent:
        await do(Climb(1), match_id=2)
    assert absent.value.why is NotFoundReason.REPLACED


async def test_a_request_may_say_which_other_games_will_do(start):
    await start(1, Ladder(9))
    outcomes = [await start(2, Ladder(top), lambda other, top=top: other.game.top % 2 == top % 2) for top in (7, 8)]
    assert [(each.event, each.match.game.top) for each in outcomes] == [(Event.JOINED, 9), (Event.BEGAN, 8)]


async def test_a_game_that_was_given_up_comes_back_once_its_place_is_free(start, do):
    await start(1, Ladder(9))
    await do(Climb(2), Climb(3), CommonAction.GIVE_UP)
    await start(2, Ladder(2))
    await do(Climb(1), match_id=2)
    assert (await do(CommonAction.UNDO)).event.reason is Rejection.PLACE_TAKEN
    await do(Climb(1), match_id=2)
    assert [(await do(CommonAction.UNDO)).match.game for _ in range(2)] == [Ladder(9, 5), Ladder(9, 2)]


@pytest.mark.parametrize("state", ["", "[]", '{"top": "high"}', '{"top": 3, "rung": 4}'])
async def test_a_game_that_cannot_be_read_is_named_as_such_and_can_be_replaced(database, start, do, state):
    await start(1, Ladder(3))
    await database.run(lambda transaction: GameRows(transaction, KEY).save(state=state))
    with pytest.raises(GameNotFound) as absent:
        await do(Climb(1))
    assert absent.value.why is NotFoundReason.UNREADABLE and (await start(2, Ladder(3))).event is Event.BEGAN_AFRESH
