"""Who played: players a day, new and returning, by mode; and the answers that beat them."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from geomarin.places.model import Place
from geomarin.services.instance import Instance
from geomarin.store import games, plays

MODES = {
    "daily": "Daily",
    "archive": "Archive",
    "practice": "Practice",
    "challenge": "Challenge",
    plays.TIME_ATTACK: "Time Attack",
    plays.QUIZ: "Quizzes",
}
# An answer was too hard if, of at least so many finished games, under this share was won.
FEWEST_GAMES_JUDGED = 5
HARD_WIN_RATE = 0.5
HARD_ANSWERS_SHOWN = 20


@dataclass(frozen=True)
class AudienceDay:
    day: int
    players_in: Counter[str] = field(default_factory=Counter)
    games_in: Counter[str] = field(default_factory=Counter)

    @property
    def players(self) -> int:
        return self.players_in[plays.ANY_MODE]

    @property
    def new(self) -> int:
        return self.players_in[plays.FIRST_DAY]

    @property
    def returning(self) -> int:
        return self.players - self.new


class HardAnswer(NamedTuple):
    day: int
    place: Place
    won: int
    finished: int


@dataclass(frozen=True)
class Audience:
    days: list[AudienceDay]
    players_ever: int
    estimated_through: int | None
    """Up to this day, some games are counted from before their dates were kept."""
    undated_games: int


def audience(instance: Instance, days: range) -> Audience:
    by_day = {day: AudienceDay(day) for day in days}
    with instance.database.snapshot() as db:
        for day, mode, players, begun in plays.totals(db, days):
            by_day[day].players_in[mode], by_day[day].games_in[mode] = players, begun
        undated = plays.totals(db, range(plays.UNKNOWN_DAY, plays.UNKNOWN_DAY + 1))
        return Audience(
            list(by_day.values()),
            plays.players_ever(db),
            plays.estimated_through(db),
            undated_games=sum(begun for *_, begun in undated),
        )


def is_too_hard(won: int, finished: int) -> bool:
    return finished >= FEWEST_GAMES_JUDGED and won < HARD_WIN_RATE * finished


def results(instance: Instance, days: range) -> dict[int, tuple[int, int]]:
    """How many won each day's puzzle on its date, and how many finished it."""
    with instance.database.snapshot() as db:
        tallies = {day: games.tally(db, day) for day in days}
    return {
        day: (sum(tally.values()) - tally.get(0, 0), sum(tally.values()))
        for day, tally in tallies.items()
    }


def hard_answers(instance: Instance, days: range) -> list[HardAnswer]:
    """The hardest first."""
    hard = {day: counts for day, counts in results(instance, days).items() if is_too_hard(*counts)}
    hardest = sorted(hard, key=lambda day: (hard[day][0] / hard[day][1], -day))
    return [
        HardAnswer(day, instance.timetable.released(day)[1].answer, *hard[day])
        for day in hardest[:HARD_ANSWERS_SHOWN]
    ]
