"""Each person's seat at a game, Redo, the hints that were given, and every solved knight puzzle."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, String, Text

revision = "0004"
down_revision = "0003"

# Earlier releases knew only who moved last, so only that person has a board to get back.
_LAST_PLAYERS = """
    INSERT INTO seats (owner_id, personal, slot, game_id, user_id, name, channel_id, call_id, state, touched_at)
    SELECT owner_id, personal, slot, game_id, player_id, player_name, 0, 0, state, touched_at FROM games
    WHERE player_id IS NOT NULL AND slot IN ('queens', 'knight') AND state LIKE '%"playing"%'"""


def upgrade() -> None:
    op.create_table(
        "seats",
        Column("owner_id", BigInteger, primary_key=True),
        Column("personal", Boolean, primary_key=True),
        Column("slot", String(48), primary_key=True),
        Column("game_id", BigInteger, primary_key=True),
        Column("user_id", BigInteger, primary_key=True, index=True),
        Column("name", Text),
        Column("channel_id", BigInteger, nullable=False),
        Column("call_id", BigInteger, nullable=False),
        Column("keypad", Text),
        Column("state", Text),
        Column("touched_at", BigInteger, nullable=False, index=True),
    )
    op.execute(_LAST_PLAYERS)
    op.add_column("games", Column("redo_depth", Integer))
    op.add_column("games", Column("hints_given", Text))
    op.add_column("levels", Column("all_solved", Integer))
    op.execute("UPDATE levels SET all_solved = 1 << (solved - 1)")
