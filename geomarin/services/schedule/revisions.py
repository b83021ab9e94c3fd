"""Revisions: the dictionary as it stood at one time. Hundreds may be in play at once."""

import logging
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from geomarin.game.daily.rules import Puzzle
from geomarin.places.model import Dictionary, Place
from geomarin.store import revisions as stored
from geomarin.store.database import Database
from geomarin.store.errors import StoreDamagedError
from geomarin.store.readers.dictionary import DictionaryReader, read_dictionary
from geomarin.store.schedule import drop_cached_pages

# Memory is counted in entries, one for each place of each revision. This is 450 revisions of 800.
MOST_ENTRIES = 400_000
_ENTRIES_PER_PLACE = 8  # What a place itself takes, with its text.
_FEWEST_REVISIONS = 4

log = logging.getLogger("geomarin")


@dataclass(frozen=True, eq=False)
class Revision:
    digest: str
    dictionary: Dictionary
    # Held here, so that a revision which a correction has replaced is let go with its puzzles.
    _puzzles: dict[str, Puzzle] = field(default_factory=dict, repr=False)

    def puzzle(self, place_id: str) -> Puzzle:
        if place_id not in self._puzzles:
            self._puzzles[place_id] = Puzzle(self.dictionary.places[place_id], self.dictionary)
        return self._puzzles[place_id]


class Revisions:
    """The stored revisions, each read once. An edit changes few places, so they share the rest."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = threading.Lock()
        self._loaded: dict[str, Revision] = {}
        self._places: dict[Place, Place] = {}

    def get(self, digest: str) -> Revision:
        return self._loaded.get(digest) or self._read(digest, DictionaryReader())

    def load_ahead(self, digests: Iterable[str]) -> Iterator[Revision]:
        """As many of them as there is room for. A damaged one closes only its own days."""
        reader = DictionaryReader()
        for digest in digests:
            with self._lock:
                if self._is_full():
                    return
            try:
                yield self._loaded.get(digest) or self._read(digest, reader)
            except StoreDamagedError as error:
                log.warning("%s", error)

    def dictionary_in(self, digest: str, content: bytes) -> Dictionary:
        """From memory if it is there. If not, it is not kept."""
        loaded = self._loaded.get(digest)
        return loaded.dictionary if loaded else read_dictionary(content)

    def share(self, digest: str, dictionary: Dictionary) -> Revision:
        with self._lock:
            if digest not in self._loaded:
                if self._is_full():
                    self._loaded, self._places = {}, {}
                shared = (self._places.setdefault(one, one) for one in dictionary.places.values())
                self._loaded[digest] = Revision(digest, Dictionary(shared))
            return self._loaded[digest]

    def _read(self, digest: str, reader: DictionaryReader) -> Revision:
        with self._database.read() as db:
            content = stored.content(db, digest)
            drop_cached_pages(db)
        return self.share(digest, reader.read(content))

    def _is_full(self) -> bool:
        entries = sum(len(revision.dictionary.places) for revision in self._loaded.values())
        entries += _ENTRIES_PER_PLACE * len(self._places)
        return entries > MOST_ENTRIES and len(self._loaded) >= _FEWEST_REVISIONS
