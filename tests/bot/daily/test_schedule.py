"""The hourly round, where a puzzle cannot be made."""

from datetime import date

from bot.store import posts
from bot.store.posts import Subscription
from bot.workers import JobTimeout


async def test_todays_post_does_not_wait_for_tomorrows_puzzle(chat, workers, monkeypatch):
    run_cached = workers.run_cached

    async def fail_tomorrow(lane, job):
        if job.args == (date(2026, 3, 4),):
            raise JobTimeout
        return await run_cached(lane, job)

    monkeypatch.setattr(workers, "run_cached", fail_tomorrow)
    due = Subscription(chat.guild.id, chat.channel.id, 0, "en-US", date(2026, 3, 2))
    await chat.env.bot.resources.database.run(posts.save, due)
    chat.clock.now += 86_400
    await chat.env.advance_time(2)
    (post,) = chat.channel.history()
    assert "2026-03-03" in post.embeds[0].title
