"""The pages of /help. Every text here is still to be translated; the examples are the same in all languages."""

from dataclasses import dataclass

from bot.i18n import later


@dataclass(frozen=True)
class Example:
    line: str
    about: str
    button: str = ""  # the label of one that runs it


@dataclass(frozen=True)
class Topic:
    title: str
    intro: str
    examples: tuple[Example, ...]
    notes: tuple[str, ...] = ()


FRONT = Topic(
    "knightqueen",
    later("The knight's tour and N queens. Start with one of these; the grey buttons lead to all the rest."),
    (
        Example("/tour 8 a1", later("Watch a knight visit every square once"), later("See a tour")),
        Example("/queens play 4", later("Place 4 queens so that none attacks another"), later("Play 4 queens")),
        Example(
            "/queens next",
            later("Page through the solutions, for 8 queens unless something else was shown here"),
            later("Next solution"),
        ),
    ),
)

# Buttons' ids hold these keys.
TOPICS = {
    "tours": Topic(
        later("Tours"),
        later("Visit every square once. Known since the 9th century; Euler studied it in 1759."),
        (
            Example("/tour 8 random", later("From any square that works")),
            Example("/tour 8 c3 closed", later("Ending one move from the start"), later("A closed tour")),
            Example("/tour 8 a1 h1", later("Ending on h1, for sides to 12")),
            Example("/tour 6x5 f1", later("On 6 files by 5 ranks")),
            Example("/tour 1000", later("A million squares; animated for sides to 100"), later("A million squares")),
        ),
        (later("Under a tour, **Another** finds a different one and **Moves** lists its squares."),),
    ),
    "queens": Topic(
        later("Queens"),
        later(
            "No two may share a row, column or diagonal. Max Bezzel posed eight queens in 1848; "
            "there are 92 solutions, 12 of them distinct."
        ),
        (
            Example("/queens show 8 17", later("Any solution by its number, to size 18"), later("Solution 17")),
            Example("/queens next", later("The solution after the last one shown here")),
            Example("/queens prev", later("The solution before the last one shown here")),
            Example("/queens show 200", later("A sample, to size 1,000")),
            Example(
                "/queens solve 8 b4 f2",
                later("Complete a position, in every way there is"),
                later("Complete a position"),
            ),
            Example("/queens count 12", later("How many solutions there are")),
        ),
    ),
    "games": Topic(
        later("Games"),
        later("Anyone in the channel may move. Asking for the game that is under way joins it."),
        (
            Example("/queens play 8", later("4 to 10 queens, with a coach and hints"), later("Play 8 queens")),
            Example("/queens place b1 d2", later("Place or lift several queens by name")),
            Example("/queens play 6 classic", later("No help until you press Check")),
            Example("/knight 5 a1", later("Ride a tour yourselves, on sides to 12"), later("Ride the knight")),
            Example("/queens play 8 private", later("A board that only you see; for the knight too")),
        ),
        (
            later("From 5 queens up, tap a rank's number and then a square."),
            later("**Undo** takes back anything: a move, a restart, giving up or a failed check."),
            later("I ask before replacing a game that has moves in it, and older copies of a board are safe to press."),
            later("A shared board keeps the language in which it began."),
        ),
    ),
    "puzzles": Topic(
        later("Puzzles"),
        later("Each has exactly one answer. Play them together, or add the word private."),
        (
            Example(
                "/queens play 7 colours",
                later("A queen in each row, column and colour, none touching; sizes 5 to 10"),
                later("Coloured queens"),
            ),
            Example(
                "/knight puzzle",
                later("Over every square to the flag: the next of thirty levels"),
                later("Knight puzzle"),
            ),
            Example("/knight puzzle 12", later("Any level by its number")),
            Example("/check EEBBB EEBCC EAADC EEADD DDDDD", later("Grade a coloured board of your own")),
        ),
        (later("Coloured queens need no guess. **Hint** explains the next step, and **Mark** crosses squares out."),),
    ),
    "exploring": Topic(
        later("Exploring"),
        later("Questions that come after a first answer."),
        (
            Example("/tour 8 a1 without d4 e4", later("A tour round holes, for sides to 12"), later("Holes")),
            Example("/knight 5 without c3", later("Ride round holes yourselves")),
            Example("/tour 5 count", later("How many tours, and from which squares"), later("Count tours")),
            Example("/tour 6 a1 count", later("How many from one start, for boards of up to 36 squares")),
            Example(
                "/queens show 8 distinct",
                later("The solutions that are left when turned and mirrored copies count as one"),
                later("The twelve"),
            ),
        ),
    ),
    "searches": Topic(
        later("Algorithms"),
        later("Backtracking tries a move, and takes it back when it leads nowhere."),
        (
            Example(
                "/watch queens 4",
                later("The whole search as a film, and step by step with its stack"),
                later("Watch a search"),
            ),
            Example("/watch tour 5 a1", later("The same for the knight")),
            Example("/compare 6 a1", later("Five algorithms side by side, and which did least work"), later("Compare")),
            Example("/tour 8 a1 warnsdorff", later("A tour by the algorithm that you name")),
        ),
        (
            later("`dfs` and `recursive` try moves clockwise, and `edges` tries edge squares first."),
            later("`warnsdorff` takes the square with the fewest exits. `auto`, the default, always answers."),
        ),
    ),
    "check": Topic(
        later("Check my answer"),
        later("Paste or attach what your own program printed, and I draw its first fault. Only you see the reply."),
        (
            Example("/check", later("Opens a box for several lines"), later("Paste an answer")),
            Example("/check 2 4 1 3", later("Queens, as the column for each row")),
            Example("/check tour a1 b3 c5", later("The word tour or queens settles which it is"), later("Try it")),
            Example("/queens solve 15863724", later("Any of these forms will do for a position")),
        ),
        (
            later("I read grids of steps, lists of squares or pairs, marked boards and FEN, with frames and headings."),
            later("A file may hold many answers: up to 1 MB, and sides to 200."),
        ),
    ),
    "daily": Topic(
        later("Daily puzzle"),
        later("One puzzle a day, the same for everyone. A clock runs from when you open it."),
        (
            Example("/daily", later("Today's queens puzzle, just for you"), later("Today's puzzle")),
            Example("/standings week", later("Post this server's standings, for today or the week")),
            Example("/stats", later("Your solves, best result and streaks")),
            Example("/setup daily 9", later("Post it here each day at 9:00 UTC, if you manage the server")),
            Example("/setup off", later("End the daily post in this server")),
            Example(
                "/forget", later("Delete all that is stored about you, your streak included, once you press **Delete**")
            ),
        ),
        (
            later("Fewest hints rank first, then the quickest. **Share** posts your result without the board."),
            later("Missed a day? **Yesterday** keeps your streak."),
        ),
    ),
    "typing": Topic(
        later("Typing"),
        later("Type the whole request after the command, in any order. a1 is the bottom left square."),
        (
            Example("/tour C3, 8x8", later("Capitals and commas make no difference")),
            Example("/tour 8 from a1 to h1", later("Small words are welcome")),
            Example("/queens show 八皇后", later("So is Chinese")),
            Example("/tour 8 (4,5)", later("Row 4, column 5, with the first row on top: that is e5")),
            Example("/queens solve 8 row 0 col 3", later("With a 0 among them, rows and columns count from 0")),
            Example("/tour 6 5", later("For the knight, two bare numbers are a board")),
        ),
        (
            later("I say how I read rows and columns. `第4行第5列` and `Nf3` work too."),
            later("When a request cannot be done, I say why and offer the nearest one that can."),
        ),
    ),
}
