"""A collection's name in a player's language. The catalogue has those that are shipped."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from geomarin.core.names import fold, slug
from geomarin.text.messages import Message, all_languages, is_key, reader_language

T = TypeVar("T")


def collection_title(name: str, language: str | None = None) -> str:
    """In the reader's language, unless another is given. A curator's own name stays as it is."""
    language = language or reader_language.get()
    if language == all_languages()[0] or not is_key(f"collections.{slug(name)}"):
        return name
    return Message(f"collections.{slug(name)}").in_language(language)


def by_title(by_name: Mapping[str, T]) -> list[tuple[str, T]]:
    """Each title with its value, in the alphabetical order of the reader's language."""
    titled = ((collection_title(name), value) for name, value in by_name.items())
    return sorted(titled, key=lambda pair: fold(pair[0]))


def collection_named(typed: str, names: Collection[str]) -> str | None:
    """Which of the dictionary's own `names` this is, in any language."""
    titles = (
        (collection_title(name, language), name) for language in all_languages() for name in names
    )
    return next((name for title, name in titles if fold(title) == fold(typed)), None)
