"""Failures that are told to a person in a sentence, without a traceback."""


class Refusal(Exception):
    """We will not or cannot do this, and nothing has changed. The message is plain text."""


class BadRequest(Refusal):
    """The fault is in what was typed, so the reply also shows a request that works."""


class CannotStart(Exception):
    """The message tells whoever runs the bot what to do."""
