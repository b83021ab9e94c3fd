"""The days on which players began games, and the totals that triggers keep of them."""

from geomarin.store import facts
from geomarin.store.database import Connection

ANY_MODE, FIRST_DAY = "any", "first"
TIME_ATTACK, QUIZ = "time_attack", "quiz"
UNKNOWN_DAY = 0

# A day has one daily game, even for a player who began it on two devices and then joined them.
_ADDING = """ON CONFLICT (player, day, mode) DO UPDATE
    SET games = iif(mode = 'daily', 1, games + excluded.games)"""


def record(db: Connection, player: str, day: int, mode: str) -> None:
    db.execute(f"INSERT INTO plays VALUES (?, ?, ?, 1) {_ADDING}", (player, day, mode))


def merge(db: Connection, source: str, target: str) -> None:
    """Copies and deletes, since the triggers do not follow a change of player."""
    rows = "SELECT ?, day, mode, games FROM plays WHERE player = ?"
    db.execute(f"INSERT INTO plays {rows} {_ADDING}", (target, source))
    db.execute("DELETE FROM plays WHERE player = ?", (source,))


def games_begun(db: Connection, player: str, mode: str) -> int:
    query = "SELECT total(games) FROM plays WHERE player = ? AND mode = ?"
    return int(db.execute(query, (player, mode)).fetchone()[0])


def totals(db: Connection, days: range) -> list[tuple[int, str, int, int]]:
    """Each day and mode, with its players and games."""
    query = "SELECT * FROM play_totals WHERE day >= ? AND day < ?"
    return db.execute(query, (days.start, days.stop)).fetchall()


def players_ever(db: Connection) -> int:
    query = "SELECT total(headcount) FROM play_totals WHERE mode = ?"
    return int(db.execute(query, (FIRST_DAY,)).fetchone()[0])


def estimated_through(db: Connection) -> int | None:
    """The last day with games from before their dates were kept."""
    day: int | None = facts.get(db, "plays_estimated_through")
    return day
