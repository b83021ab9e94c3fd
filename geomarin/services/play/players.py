"""A player's own data: their history, carrying it to another device, and deleting it."""

import hashlib
import re
from collections.abc import Callable
from typing import Any

from geomarin.core.errors import InvalidMoveError, NotFoundError
from geomarin.core.names import fold
from geomarin.services.play import codes
from geomarin.store import devices, games, plays, runs
from geomarin.store import players as stored
from geomarin.store.database import Database
from geomarin.text.messages import Message

TRANSFER_SECONDS = 3600
# How long a joined player's old cookie still leads to the new one. No browser keeps a cookie past
# 400 days, and one that had nothing stored matters only while a lost reply might be retried.
FOLLOWED_SECONDS = 400 * 86_400
FOLLOWED_IF_EMPTY_SECONDS = 86_400
DOWNLOAD_FORMAT = 1
_TRANSFER_PART_LENGTH = 4  # Three such parts are 54 bits.
_LINKED_CODE = re.compile(r"join=([\w-]+)", re.IGNORECASE)


class Players:
    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database = database
        self._now = now

    def follow(self, player: str) -> str:
        """Who this player is now, after any merges."""
        with self._database.read() as db:
            return devices.follow(db, player)

    def has_played(self, player: str) -> bool:
        with self._database.read() as db:
            return stored.has_played(db, player)

    def history(self, player: str) -> list[dict[str, Any]]:
        with self._database.read() as db:
            return games.history(db, player)

    def totals(self, player: str) -> dict[str, Any]:
        """Counted from plays, which outlast old runs and a quiz's results."""
        with self._database.snapshot() as db:
            return {
                "runs": plays.games_begun(db, player, plays.TIME_ATTACK),
                "personal_bests": runs.bests(db, player),
                "quizzes": plays.games_begun(db, player, plays.QUIZ),
            }

    def download(self, player: str) -> dict[str, Any]:
        with self._database.snapshot() as db:
            return {"geomarin_format": DOWNLOAD_FORMAT, **stored.everything(db, player)}

    def delete(self, player: str) -> None:
        with self._database.write() as db:
            stored.delete(db, player)

    def transfer_code(self, player: str) -> str:
        code, now = codes.new_code(_TRANSFER_PART_LENGTH), self._now()
        with self._database.write() as db:
            devices.offer_transfer(db, player, _digest(code), now, now + TRANSFER_SECONDS)
        return code

    def redeem(self, player: str, text: str) -> str | None:
        """Merges this player into the code's maker, whom both devices are from then on.

        None if they are one player already, and then the code stays good for another device.
        """
        linked = _LINKED_CODE.search(text)
        now, digest = self._now(), _digest(linked[1] if linked else text)
        with self._database.write() as db:
            # A retry may have been waiting behind the join that it repeats.
            player = devices.follow(db, player)
            maker, is_spent = devices.find_transfer(db, digest, now) or (None, False)
            if maker is None or (is_spent and maker != player):
                raise NotFoundError(Message("refusals.bad_transfer_code"))
            if is_spent:
                return maker
            if maker == player:
                if not devices.is_followed(db, player):
                    raise InvalidMoveError(Message("devices.own_code"))
                return None
            was_used = stored.has_played(db, player)
            seconds = FOLLOWED_SECONDS if was_used else FOLLOWED_IF_EMPTY_SECONDS
            devices.spend_transfer(db, digest)
            stored.merge(db, source=player, target=maker)
            devices.redirect(db, player, maker, now, now + seconds)
        return maker


def _digest(code: str) -> bytes:
    return hashlib.sha256(fold(code).encode()).digest()
