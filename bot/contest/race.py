"""A race's message, which fills in with results."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from discord import ButtonStyle
from pydantic import Field

from bot.chat.call import Call
from bot.chat.controls import control
from bot.chat.reply import Button, Reply
from bot.contest import words
from bot.errors import Refusal
from bot.formatting import person
from bot.games.colours.kind import COLOURS
from bot.i18n import _, using_locale
from bot.store import attempts, contests
from bot.store.contests import Contest
from bot.store.transaction import DAY_SECONDS, Transaction
from solvers.colours.copies import fingerprint
from solvers.colours.game import Game

RaceId = Annotated[int, Field(gt=0, lt=1 << 63)]  # what fits the database's column

PLAY = "race.play"  # its handler is in play.py, which imports this module
# /forget has to remember who has seen a board for as long as its race is ranked, so that must come to an end.
RANKED_SECONDS = 2 * DAY_SECONDS
_MOST_ON_MESSAGE = 20  # about a screenful on a phone
_MOST_IN_RESULTS = 50  # about as many as an embed holds


async def start(call: Call, game: Game) -> Reply:
    def add(transaction: Transaction) -> Reply:
        race = Contest(
            id=call.id,
            state=COLOURS.stored.write(game),
            fingerprint=fingerprint(game.puzzle),
            ends_at=transaction.now + RANKED_SECONDS,
            locale=call.locale,
            starter_id=call.user_id,
            starter_name=call.user_name,
        )
        contests.make_room(transaction, call.user_id)
        contests.add(transaction, race)
        return message(transaction, race.id)

    async def note_reply() -> None:
        await _note_message(call, call.id, call.reply_id)

    reply = await call.database.run(add)
    call.afterwards.append(note_reply)
    hidden = _("Only you can see this, because this server keeps my replies private. Race in another server or a DM.")
    return replace(reply, subject=call.id, if_hidden=hidden)


async def pressed(call: Call, race_id: int) -> Contest:
    """Returns the race whose message was pressed, and brings that message up to date afterwards.

    Each press lets us edit the message for another quarter of an hour.
    """
    race = await _note_message(call, race_id, call.message_id)
    await call.keep_editable(race_id)
    edit_afterwards(call, race_id, race.message_id)
    return race


def edit_afterwards(call: Call, race_id: int, message_id: int | None = None) -> None:
    call.edit_afterwards(race_id, message_id, partial(call.database.run, message, race_id))


@control("race.results", in_place=False, private=True)
async def refresh(call: Call, race_id: RaceId) -> Reply:
    """`Results` under the race's message, which it also brings up to date."""
    await pressed(call, race_id)
    return await call.database.run(_results, race_id, call.user_id)


@control("race.table", in_place=False, private=True)
async def results(call: Call, race_id: RaceId) -> Reply:
    """`Results` under a person's own board."""
    return await call.database.run(_results, race_id, call.user_id)


def results_button(race_id: int) -> Button:
    return Button(_("Results"), results.id(race_id))


def message(transaction: Transaction, race_id: int) -> Reply:
    """The race's message as it stands now. It has no board, or people could solve it before their clock starts."""
    race = _stored(transaction, race_id)
    ranking = attempts.race_ranking(transaction, race_id, _MOST_ON_MESSAGE)
    with using_locale(race.locale or "en-US"):
        lines = [
            _("🏁 **{name}** challenges you to a logic puzzle!").format(name=person(race.starter_name)),
            _("Everyone gets the same board, in private. Your clock starts when you press Play."),
            _("Ranked until {time}.").format(time=f"<t:{race.ends_at}:f>"),
            "\n".join(["", *words.leaders(ranking)]),  # after an empty line
        ]
        buttons = [
            Button(_("Play"), f"{PLAY}:{race_id}", ButtonStyle.primary),
            Button(_("Results"), refresh.id(race_id)),
        ]
        footer = words.progress(ranking.count, attempts.count_unfinished(transaction, race_id))
        return Reply(words.title(race), lines, rows=[buttons], footer=footer)


def _results(transaction: Transaction, race_id: int, user_id: int) -> Reply:
    title = words.title(_stored(transaction, race_id))
    ranking = attempts.race_ranking(transaction, race_id, _MOST_IN_RESULTS, user_id)
    footer = words.progress(ranking.count, attempts.count_unfinished(transaction, race_id))
    lines = words.leaders(ranking) or [_("Nobody has a ranked result yet.")]
    return Reply(title, lines, footer=footer, private=True)


async def _note_message(call: Call, race_id: int, message_id: int | None) -> Contest:
    """Stores where the race's message is. Its channel is of use only where the bot is a member, and may edit it."""
    channel_id = call.channel_id if message_id and call.channel.has_bot else None

    def note(transaction: Transaction) -> Contest:
        contests.update(transaction, race_id, message_id=message_id, channel_id=channel_id)
        return _stored(transaction, race_id)

    return await call.database.run(note)


def _stored(transaction: Transaction, race_id: int) -> Contest:
    race = contests.get(transaction, race_id)
    if not race:
        raise Refusal(_("I no longer have that race. Start a new one."), "/queens play 7 colours race")
    return race
