"""The lines that a refusal offers in place of a request."""

from bot.requests.packing import spelled_out

_GAMES = ("/knight", "/queens play")
_SEEN_OF_A_LINE = 38  # on its button, which must show that it is the private one


def offers(command: str, *requests: object) -> list[str]:
    """The lines that ask for these requests. A game can be shared or private, so it is offered both ways."""
    lines = []
    for request in requests:
        lines.append(f"{command} {request}")
        if command in _GAMES:
            private = f"{command} {request} private"
            lines.append(private if len(spelled_out(private)) <= _SEEN_OF_A_LINE else f"{command} private {request}")
    return lines
