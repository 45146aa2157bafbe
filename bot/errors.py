"""Failures that are told to a person in a sentence, without a traceback."""


class Refusal(Exception):
    """We will not or cannot do this, and nothing has changed. The message is plain text."""

    def __init__(self, message: str, *offers: str) -> None:
        """Each offer is a whole line that would work instead, such as `/tour 8 a1`."""
        super().__init__(message)
        self.offers = offers


class BadRequest(Refusal):
    """The person typed something wrong. If there is no corrected request to offer, the reply shows an example."""


class CannotStart(Exception):
    """The message tells whoever runs the bot what to do."""
