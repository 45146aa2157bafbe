"""/check with files and dialogs, on the real process."""

import asyncio

import pytest

from tests.support.loopback import File
from tests.support.processes import slow_lanes_held

TEXT = "运行时间：31ms\r\n1\t4\t7\t10\r\n12\t9\t2\t5\r\n3\t6\t11\t8\r\n"


async def test_files_as_consoles_save_them(discord):
    await discord.start_bot()
    for encoding in ("utf-8", "utf-16", "gbk"):
        verdict = (await discord.slash("check", file=File("out.txt", TEXT.encode(encoding)))).message
        assert verdict.private and "Tour of 4×3 · Right" in verdict.text
    settled = await discord.slash("check", answer="queens", file=File("out.txt", b"b1 d2 c4 a3"), locale="zh-CN")
    assert "正确" in settled.message.text
    photo = await discord.slash("check", file=File("out.png", verdict.files[0].data), locale="zh-CN")
    assert photo.message.private and "UTF-16 或 GBK" in photo.message.text


async def test_our_own_list_of_moves_and_a_file_that_is_too_large(discord):
    await discord.start_bot()
    (listing,) = (await discord.press((await discord.slash("tour", board="200")).message, "Moves")).message.files
    assert "200×200 · Right" in (await discord.slash("check", file=listing)).message.text
    refusal = await discord.slash("check", file=File("out.txt", b"1" * (2**20 + 1)))
    assert "over 1 MB" in refusal.message.text


@pytest.mark.slow
async def test_a_dialog_whose_verdict_is_slow_stays_private(discord):
    bot = await discord.start_bot()
    await discord.submit(await discord.slash("check"), "2413")  # which starts the lane's worker
    dialog = await discord.slash("check")
    with slow_lanes_held(bot):
        submitting = asyncio.create_task(discord.submit(dialog, TEXT))
        await discord.until(
            lambda: any(message.private and not message.text for message in discord.chat.messages.values())
        )
    reply = await submitting
    assert [request.kind for request in reply.requests] == ["think", "original"]
    assert reply.message.private and "Right" in reply.message.text
