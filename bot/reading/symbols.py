"""The emoji and digits that stand for colours, on a button or in a board that somebody has typed."""

from string import ascii_lowercase, ascii_uppercase

# In the order of render.palette.REGIONS. The first of each is its swatch; there are no pink or cyan squares.
_EMOJI = ("🟦🔵💙", "🟨🟡💛", "🟥🔴❤", "🟩🟢💚", "🟪🟣💜", "⬜⚪🤍🩶", "🟧🟠🧡", "🌸🩷", "💎🩵", "🟫🟤🤎", "⬛⚫🖤")
SWATCHES = [alike[0] for alike in _EMOJI]
EMOJI = "".join(_EMOJI)

# Eleven colours need these numbers too. Each becomes one character, like any other square, and sorts after the digits.
TWO_DIGITS = {"10": "⑩", "11": "⑪"}
_AS_TYPED = {symbol: number for number, symbol in TWO_DIGITS.items()}


def letters_for(squares: str) -> dict[str, str]:
    """The letter for each emoji or digit of a board. It is empty for a board that is in letters already.

    An emoji gets the letter that is drawn in its colour, unless another emoji of that colour has taken it.
    """
    symbols = set(squares) - {" "}
    if "".join(symbols).isnumeric():
        return dict(zip(sorted(symbols), ascii_uppercase, strict=False))
    wanted = {}
    for letter, alike in zip(ascii_uppercase, _EMOJI, strict=False):
        wanted.update({emoji: letter for emoji in alike if emoji in symbols})
    left_over = (letter for letter in ascii_uppercase + ascii_lowercase if letter not in wanted.values())
    letters: dict[str, str] = {}
    for emoji, letter in wanted.items():
        letters[emoji] = next(left_over) if letter in letters.values() else letter
    return letters


def as_typed(symbol: str) -> str:
    return _AS_TYPED.get(symbol, symbol)
