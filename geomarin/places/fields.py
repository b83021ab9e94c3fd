"""The fields of a place's feature: the form that each must have, and how a Place holds it."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from shapely import Polygon, contains_xy

from geomarin.core.geo import Position
from geomarin.core.names import fold, slug
from geomarin.places.forms import (
    is_list,
    is_number,
    is_point,
    is_point_on_earth,
    is_text,
    is_web_address,
)
from geomarin.places.model import DIFFICULTIES, KINDS, Place
from geomarin.places.photo_names import is_photo_name
from geomarin.places.translations import TRANSLATION_FIELDS, gathered

MAX_NAME_LENGTH = 120
MAX_TEXT_LENGTH = 2_000
MAX_ALIASES = 50
MAX_COLLECTIONS = 50
MAX_RADIUS_M = 50_000
MAX_EXTENT_POINTS = 12

Feature = dict[str, Any]


def _is_name(value: Any) -> bool:
    return is_text(value, MAX_NAME_LENGTH) and bool(fold(value))


def _is_slug(value: Any) -> bool:
    return is_text(value, 2 * MAX_NAME_LENGTH) and bool(re.fullmatch("[a-z0-9][a-z0-9_-]*", value))


def _points(least: int) -> tuple[Callable[[Any], bool], str]:
    return (
        lambda value: is_list(value, is_point_on_earth, least, MAX_EXTENT_POINTS),
        f"{least} to {MAX_EXTENT_POINTS} [longitude, latitude] pairs",
    )


_TEXT = (
    lambda value: is_text(value, MAX_TEXT_LENGTH),
    f"plain text of at most {MAX_TEXT_LENGTH} characters",
)
_FLAG = (lambda value: isinstance(value, bool), "true or false, without quotes")
_FIELDS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "id": (_is_slug, "a slug of lower-case letters, digits and hyphens"),
    "name": (_is_name, f"plain text with a letter or digit, {MAX_NAME_LENGTH} characters at most"),
    "aliases": (
        lambda value: is_list(value, _is_name, 0, MAX_ALIASES),
        f"a list of at most {MAX_ALIASES} names",
    ),
    "kind": (lambda value: isinstance(value, str) and value in KINDS, f"one of {', '.join(KINDS)}"),
    "answer": _FLAG,
    "retired": _FLAG,
    "difficulty": (lambda value: is_number(value, 3) and value in DIFFICULTIES, "1, 2 or 3"),
    "clue": _TEXT,
    "about": _TEXT,
    "radius_m": (
        lambda value: is_number(value, MAX_RADIUS_M) and value >= 0,
        f"a number of meters from 0 to {MAX_RADIUS_M}",
    ),
    "ends": (lambda value: is_list(value, is_point, 2, 2), "two [longitude, latitude] pairs"),
    "route": _points(2),
    "outline": _points(3),
    "collections": (
        lambda value: is_list(value, _is_name, 0, MAX_COLLECTIONS),
        f"a list of at most {MAX_COLLECTIONS} names",
    ),
    "link": (
        lambda value: is_web_address(value, MAX_TEXT_LENGTH),
        "a web address that starts with http:// or https://",
    ),
    "about_source": _TEXT,
    "photo": (is_photo_name, "the name that the admin or `geomarin places photo` gave a photo"),
    "photo_alt": _TEXT,
    "photo_credit": _TEXT,
    "photo_opens": _FLAG,
    **dict.fromkeys(TRANSLATION_FIELDS, _TEXT),
}
# Never add to these. A curator's file may already have a property named like a later field, so a
# later field of another form is passed over, where one of these makes the file unplayable.
_VERSION_1_FIELDS = (
    *("id", "name", "aliases", "kind", "answer", "retired"),
    *("difficulty", "clue", "about", "radius_m", "ends"),
)
UNSET: tuple[object, ...] = (None, "", [])


def position_fault(position: Position, play_area: Polygon) -> str | None:
    """Why the position is not in Marin, with the likely slip; None if it is."""
    lat, lon = position
    if contains_xy(play_area, lon, lat):
        return None
    slips = {
        "latitude and longitude are swapped": Position(lon, lat),
        "the longitude has lost its minus sign": Position(lat, -lon),
        "latitude and longitude are swapped and the minus sign is lost": Position(lon, -lat),
    }
    for slip, meant in slips.items():
        if contains_xy(play_area, meant.lon, meant.lat):
            return f"{slip}: use latitude {meant.lat}, longitude {meant.lon}"
    return f"latitude {lat}, longitude {lon} is outside Marin. Correct it or remove the place"


def known_properties(feature: Any) -> dict[str, Any]:
    """A feature's fields of version 1, unchecked, with the id that it implies."""
    given = feature.get("properties") if isinstance(feature, dict) else None
    if not isinstance(given, dict):
        return {}
    known = {field: given[field] for field in _VERSION_1_FIELDS if given.get(field) not in UNSET}
    if "id" not in known and _is_slug(feature.get("id")):
        known["id"] = feature["id"]
    if "id" not in known and _is_name(known.get("name")):
        known["id"] = slug(known["name"])
    return known


def later_fields(given: dict[str, Any]) -> dict[str, Any]:
    """The well-formed fields that the game has gained since version 1, as a Place holds them."""
    sound = ((field, value) for field, value in _later(given) if _FIELDS[field][0](value))
    return gathered({field: _held(field, value) for field, value in sound})


def _held(field: str, value: Any) -> Any:
    if field in ("route", "outline"):
        return tuple(Position(point[1], point[0]) for point in value)
    if field == "collections":
        return tuple(dict.fromkeys(map(one_line, value)))
    return value


def passed_over(given: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each later field that the game ignores because of its form, and why."""
    return _form_faults(_later(given))


def _later(given: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    later = _FIELDS.keys() - _VERSION_1_FIELDS
    return ((field, given[field]) for field in sorted(later) if given.get(field) not in UNSET)


def _form_faults(fields: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, str]]:
    for field, value in fields:
        is_valid, expected = _FIELDS[field]
        if not is_valid(value):
            yield field, f"must be {expected}, not {json.dumps(value)[:60]}"


def position_of(feature: Any) -> Position | None:
    match feature:
        case {"geometry": {"type": "Point", "coordinates": point}} if is_point(point):
            return Position(point[1], point[0])
    return None


def field_faults(
    properties: dict[str, Any], position: Position | None, play_area: Polygon | None
) -> Iterator[tuple[str, str]]:
    """Each field of one place that the game would refuse, and why."""
    if "name" not in properties:
        yield "name", "is missing. Every place needs one"
    yield from _form_faults(properties.items())
    if position is None:
        yield "position", "must be a Point with coordinates [longitude, latitude] in degrees"
    elif play_area is not None and (fault := position_fault(position, play_area)):
        yield "position", fault


def one_line(name: str) -> str:
    """The name with plain single spaces, and its accents composed."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def place_of(properties: dict[str, Any], position: Position) -> Place:
    fields: dict[str, Any] = properties | {
        "name": one_line(properties["name"]),
        "aliases": tuple(map(one_line, properties.get("aliases", ()))),
        "ends": tuple(Position(end[1], end[0]) for end in properties.get("ends", ())),
    }
    return Place(position=position, **fields)
