"""The day on which a server's post stops following UTC. Ann solves a puzzle at the same time every day."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.contest.timetable import claim_next, today_in
from bot.games.colours.kind import COLOURS
from bot.store import posts
from bot.store.transaction import ONE_DAY
from tests.bot.store.contesting import FIVE, daily, solve
from tests.support.sweeps import slow

HOUR = timedelta(hours=1)


def utc_day(moment):
    return moment.astimezone(UTC).date()


def old_post(hour, zone, sent):
    row = f"9,1,{hour},'en-US','{utc_day(sent)}',0,'{zone}',NULL,503,{int(sent.timestamp())},0"
    return ["DELETE FROM daily_posts", f"INSERT INTO daily_posts VALUES({row})"]


def old_streaks(solved):
    """Ann's and the server's are 20 days long."""
    day, at = utc_day(solved), int(solved.timestamp())
    return [
        f"INSERT INTO daily_puzzles VALUES('{day}','{COLOURS.stored.write(FIVE)}',{at})",
        f"INSERT INTO dailies VALUES(7,'{day}',{at - 60},{at},60,5,0,20,'ranked')",
        f"INSERT INTO daily_servers VALUES(9,'{day}',7,'Ann')",
        f"UPDATE server_streaks SET last_day = '{day}', length = 20, touched_at = {at}",
    ]


async def new_post(database):
    """The date of the post that the schedule would send now, if any."""
    claim = await database.run(claim_next, database.now())
    return claim.post.posted_on if claim and not claim.post.message_id else None


async def play_as_advised(database):
    today = (await database.run(today_in, 9)).day
    score = await solve(database, await daily(database, today))
    if score.streak.at_stake:
        score = await solve(database, await daily(database, today - ONE_DAY))
    return score.streak.length


@pytest.mark.parametrize("solves_after", [0.5, slow(6), slow(23.5)])
@pytest.mark.parametrize("upgraded_after", [0.25, slow(3), 23])
@pytest.mark.parametrize(
    ("hour", "zone"),
    [(8, "Asia/Tokyo"), (18, "America/Los_Angeles"), (9, "UTC"), slow(0, "UTC"), slow(7, "Pacific/Kiritimati")],
)
async def test_no_puzzle_comes_twice_and_no_streak_is_lost(restore, clock, hour, zone, upgraded_after, solves_after):
    """The hours count from the last post before the upgrade."""
    sent = datetime(2026, 2, 17, hour, tzinfo=ZoneInfo(zone))
    solved = sent + solves_after * HOUR - (ONE_DAY if solves_after > upgraded_after else 0 * HOUR)
    clock.now, clock.tick = (sent + upgraded_after * HOUR).timestamp(), 0
    database = await restore("format_0005.sql", *old_post(hour, zone, sent), *old_streaks(solved))
    assert not await new_post(database), "the upgrade pings nobody"

    posted, streaks = [], []
    post_times, solve_times = ([start + days * ONE_DAY for days in (1, 2, 3)] for start in (sent, solved))
    for moment in sorted(post_times + solve_times):
        clock.now = moment.timestamp()
        if moment in solve_times:
            streaks.append(await play_as_advised(database))
        elif day := await new_post(database):
            posted.append(day)
            await database.run(posts.update, await database.run(posts.get, 9), message_id=504)
        streaks.append(await database.run(posts.streak, 9, (await database.run(today_in, 9)).day))

    assert posted == [moment.date() for moment in post_times if moment.date() > utc_day(sent)]
    assert min(streaks) >= 20 and streaks[-1] > 20


async def test_a_post_that_was_set_up_at_noon_in_tokyo_is_followed_by_the_next_mornings(restore, clock):
    noon = datetime(2026, 2, 17, 12, tzinfo=ZoneInfo("Asia/Tokyo"))
    database = await restore("format_0005.sql", *old_post(8, "Asia/Tokyo", noon))
    for hours, day in ((1, None), (20, noon.date() + ONE_DAY)):
        clock.now = (noon + hours * HOUR).timestamp()
        assert await new_post(database) == day
