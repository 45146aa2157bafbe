"""People who speak another language, on a SimCord that has only one."""

import discord

LOCALES = ["en-US", "zh-CN", "zh-TW"]


def speak(monkeypatch, locale):
    always = property(lambda interaction: discord.Locale(locale), lambda interaction, sent: None)
    monkeypatch.setattr(discord.Interaction, "locale", always)
