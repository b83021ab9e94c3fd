"""What a player does: joins, takes a turn at a shared device, and pins."""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from geomarin.core.errors import GameOverError, NotFoundError
from geomarin.game.quiz.go import Go
from geomarin.game.quiz.terms import ENDED, MOST_PLAYERS, MOST_PLAYERS_ON_A_DEVICE, Terms
from geomarin.services.play.nicknames import free_nickname, generated_nickname, likeness
from geomarin.services.quiz.quizzes import Quizzes, Visit
from geomarin.store import meetings, plays, quiz_goes
from geomarin.store.database import Connection
from geomarin.store.quiz_goes import Entrant
from geomarin.text.messages import Message

Move = Callable[[Go, float], Go]


class Played(NamedTuple):
    """A go as it stands at `now`."""

    entrant: Entrant
    go: Go
    now: float


def join(
    quizzes: Quizzes, visit: Visit, nickname: str | None, before_adding: Callable[[], None]
) -> Played:
    """Seats this device's go of that nickname, or with none its seated go, or else a new one."""
    with quizzes.changing(visit) as (db, visit):
        if known := _returning(visit, nickname):
            go_id = known.id
        else:
            go_id = _admit(db, visit, nickname)
            before_adding()
        quiz_goes.seat(db, visit.code, visit.player, go_id)
        visit = visit._replace(entrants=quiz_goes.on_device(db, visit.code, visit.player))
    return load(quizzes, visit)


def hand_over(quizzes: Quizzes, visit: Visit) -> None:
    """Leaves the device to whoever is next. The go stays, and its nickname resumes it."""
    with quizzes.changing(visit) as (db, _):
        quiz_goes.seat(db, visit.code, visit.player, None)


def load(quizzes: Quizzes, visit: Visit) -> Played:
    terms, now = quizzes.terms(visit.quiz), quizzes.now()
    with quizzes.database.snapshot() as db:
        visit = visit._replace(entrants=quiz_goes.on_device(db, visit.code, visit.player))
        entrant = _entrant(visit, None)
        go = _go(db, visit, terms, entrant)
    if go.at(now) is go:
        return Played(entrant, go, now)
    # The miss is stored before its place is shown, so no change of clock can reopen it.
    return play(quizzes, visit, entrant.id, Go.at)


def play(quizzes: Quizzes, visit: Visit, go_id: str | None, move: Move) -> Played:
    """The move is timed as it arrives, so that a wait for the database costs nothing."""
    now, terms = quizzes.now(), quizzes.terms(visit.quiz)
    with quizzes.changing(visit) as (db, visit):
        entrant = _entrant(visit, go_id)
        before = _go(db, visit, terms, entrant)
        if (go := move(before, now)) is not before:
            quiz_goes.save(db, entrant, go)
        if go.answers and not before.answers:
            plays.record(db, visit.player, quizzes.today(), plays.QUIZ)
        for index in range(len(before.answers), len(go.answers)):
            place, is_found = terms.places[index], go.answers[index].is_found
            meetings.record(
                db,
                visit.player,
                place.id,
                day=terms.day,
                mode=plays.QUIZ,
                at=now,
                is_found=is_found,
            )
    return Played(entrant, go, now)


def _returning(visit: Visit, nickname: str | None) -> Entrant | None:
    for entrant in visit.entrants:
        if nickname is not None and likeness(entrant.nickname) == likeness(nickname):
            return entrant
    is_unnamed = nickname is None or visit.quiz.generates_nicknames
    return visit.seated if is_unnamed else None


def _admit(db: Connection, visit: Visit, nickname: str | None) -> str:
    quiz, present = visit.quiz, quiz_goes.entrants(db, visit.code)
    if quiz.room.stage == ENDED:
        raise GameOverError(Message("quiz.refusal.ended"))
    if quiz.room.is_locked:
        raise GameOverError(Message("quiz.refusal.locked"))
    if len(present) >= MOST_PLAYERS:
        raise GameOverError(Message("quiz.refusal.full", most=MOST_PLAYERS))
    if len(visit.entrants) >= MOST_PLAYERS_ON_A_DEVICE:
        raise GameOverError(Message("quiz.refusal.device_full", most=MOST_PLAYERS_ON_A_DEVICE))
    taken = {likeness(entrant.nickname) for entrant in present}
    if nickname is None or quiz.generates_nicknames:
        nickname = generated_nickname(taken)
    go_id = secrets.token_hex(5)
    quiz_goes.add(db, visit.code, visit.player, go_id, free_nickname(nickname, taken))
    return go_id


def _entrant(visit: Visit, go_id: str | None) -> Entrant:
    """A move that names its go still reaches it after the device has changed hands."""
    named = (entrant for entrant in visit.entrants if entrant.id == go_id)
    if entrant := next(named, None) if go_id else visit.seated:
        return entrant
    raise NotFoundError(Message("quiz.refusal.not_joined"))


def _go(db: Connection, visit: Visit, terms: Terms, entrant: Entrant) -> Go:
    return Go(terms, visit.quiz.room.stage, quiz_goes.answers(db, entrant.id), entrant.deadline)
