"""Days, spans, times, zones and roles as people type them, and when a post is due."""

from dataclasses import replace
from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.contest.request import days_of, read_day, read_post, read_span
from bot.contest.timetable import day_due, next_post
from bot.errors import BadRequest
from bot.store.posts import Subscription

ROLES = {5: "Puzzlers", 6: "Puzzlers 9 to 5", 7: "解谜"}
TIMES = {
    "": [" "],
    "UTC": ["utc"],
    "0:00": ["12am", "24:00", "midnight", "晚上12点", "晚上0点"],
    "1:30": ["晚上一点半", "凌晨1点半"],
    "18:00": ["晚上六点"],
    "9:00": [" 9 ", "09:00", "0900", "9h", "9 o'clock", "hour: 9", "早上九点"],
    "9:00 UTC": ["at 9 a.m. GMT"],
    "12:00": ["12 pm", "noon", "中午12点"],
    "15:30": ["3:30 PM", "15.30", "15h30", "1530", "下午三点半", "１５点３０分"],
    "3:30": ["330"],
    "no ping": ["No pings", "without a role", "不提醒"],
    "9:00 America/New_York": ["9am EST", "9 new york", "America/New_York 9", "9am Eastern time", "9 in New York"],
    "9:30 Europe/Berlin": ["9:30 Europe/Berlin", "9:30 CET", "berlin, 9:30", "9:30 Europe Berlin", "9:30 cest"],
    "21:00 Asia/Shanghai": ["北京时间晚上九点", "每天21点 北京时间", "9pm Beijing"],
    "9:00 UTC+08:00": ["9 UTC+8", "UTC+8 9:00", "9 gmt + 08:00"],
    "9:00 UTC-03:30": ["9 UTC−3:30", "9 utc-0330"],
    "9:00 America/Port-au-Prince": ["9 Port-au-Prince"],
    "9:30 Europe/Berlin <@&5>": ["9:30 Europe/Berlin <@&5>", "@puzzlers 9:30 Berlin", "9:30 Berlin, ping @Puzzlers"],
    "8:00 <@&6>": ["8 @Puzzlers 9 to 5"],
    "8:00 Asia/Taipei <@&7>": ["8点 台北時間 @解谜"],
}
REFUSED = {
    "not a time of day": ["25", "9:75", "13am", "24:30"],
    "one time": ["1 2", "-1", "9+2", "UTC 8", "9 10:30", "9 +02:00"],
    "don't know the time zone": ["noonish", "9 Mars/Olympus", "9 ../../etc/passwd", "9 Etc/GMT+8", "not 9", "9 UTC+99"],
    "like America/Los_Angeles": ["9 los angelos"],
    "more than one time zone": ["9 CST"],
    "I ping one role": ["9 @everyone", "9 @here", "9 <@7>", "9 @Puzzlers <@&7>"],
    "no role called “@puzzler”": ["9 @Puzzler"],
    "send it in that channel": ["9 #puzzles", "<#123> 9:00"],
    "a command of its own": ["off", "关闭"],
    "not both": ["9 @Puzzlers no ping"],
    "not one of this server's roles": ["9 <@&8>"],
}


@pytest.mark.parametrize("meant", TIMES)
def test_a_post_as_people_ask_for_it(meant):
    assert {typed: str(read_post(typed, ROLES)) for typed in (meant, *TIMES[meant])} == dict.fromkeys(
        (meant, *TIMES[meant]), meant
    )


@pytest.mark.parametrize(("cause", "typed"), [(cause, each) for cause in REFUSED for each in REFUSED[cause]])
def test_a_post_that_cannot_be_read_is_refused_with_the_cause(cause, typed):
    with pytest.raises(BadRequest, match=cause):
        read_post(typed, ROLES)


def test_a_span_as_people_type_it():
    assert {read_span(typed) for typed in ("Week", "this week's", "weekly", "period: week", "本週")} == {"week"}
    assert {read_span(typed) for typed in ("Last week's", "上周")} == {"last week"}
    assert {read_span(typed) for typed in ("month", "This month", "monthly", "这个月")} == {"month"}
    assert {read_span(typed) for typed in ("2026-12-08", "2026/12/8", "2026年12月8日")} == {date(2026, 12, 8)}
    for typed in ("next week", "7", "today week", "8/12/2026", "2026-02-30"):
        with pytest.raises(BadRequest):
            read_span(typed)


def test_the_days_of_a_span():
    spans = ("yesterday", "week", "last week", "month", "last month")
    assert [[f"{day:%m-%d}" for day in days_of(span, date(2026, 1, 2))] for span in spans] == [
        ["01-01", "01-01"], ["12-29", "01-02"], ["12-22", "12-28"], ["01-01", "01-02"], ["12-01", "12-31"]
    ]  # fmt: skip


def test_a_day_to_play():
    assert {read_day(typed) for typed in ("Yesterday", "yesterday's puzzle", "day: yesterday", "昨天")} == {"yesterday"}
    assert read_day("2026-12-25") == read_day("2026年12月25日") == date(2026, 12, 25)
    for typed in ("tomorrow", "25/12/2026", "1999-12-31", "not today", "7"):
        with pytest.raises(BadRequest):
            read_day(typed)


@pytest.mark.parametrize(
    ("zone", "hour"), [("Europe/Berlin", 9), ("Europe/Berlin", 2), ("America/New_York", 19), ("Pacific/Auckland", 12)]
)
def test_a_year_of_posts_keeps_the_local_time_and_never_repeats_a_puzzle(zone, hour):
    """At 19:30 in New York and 12:30 in Auckland, daylight saving moves the post across midnight UTC."""
    post, sent = Subscription(1, 1, hour, "en-US", date(2025, 12, 31), 30, zone), []
    for _ in range(365):
        now = next_post(post)
        assert day_due(post, now - 1) == post.posted_on
        post = replace(post, posted_on=day_due(post, now))
        sent.append(datetime.fromtimestamp(now, ZoneInfo(zone)))
        assert sent[-1].date() == post.posted_on
    assert len({each.date() for each in sent}) == 365 and post.posted_on == date(2026, 12, 31)
    assert [f"{each:%m-%d %H:%M}" for each in sent if (each.hour, each.minute) != (hour, 30)] in ([], ["03-29 03:30"])
