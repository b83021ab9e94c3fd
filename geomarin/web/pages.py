"""The player's pages."""

from flask import Blueprint, Response, abort, jsonify, request

from geomarin.core.days import iso
from geomarin.payloads.games import Json
from geomarin.services.play.sittings import DAILY, Offer
from geomarin.text.messages import Message, say
from geomarin.web import visitor
from geomarin.web.assets import map_url
from geomarin.web.game_api import calendar_json, find_offer, game_reply, sitting_at
from geomarin.web.shell import render_page

blueprint = Blueprint("pages", __name__)


@blueprint.get("/")
def daily() -> str:
    instance = visitor.instance()
    if date := request.args.get("day"):
        return _game_page(find_offer(DAILY, date))
    today = instance.games.daily(instance.today())
    # Only the browser knows the player's own date, so it asks for the game itself.
    return _game_page(today, is_certain=not instance.settings.clock.follows_player)


@blueprint.get("/<any(practice, challenge):mode>/<key>")
def sealed(mode: str, key: str) -> str:
    return _game_page(find_offer(mode, key))


@blueprint.get("/challenge")
def set_challenge() -> str:
    return render_page("challenge.html", {"edition": _todays_offer().revision.digest})


@blueprint.get("/my-marin")
def my_marin() -> str:
    visitor.player(renew=True)
    return render_page("my_marin.html", {})


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    sizes = (192, 512)
    response = jsonify(
        name="GeoMarin",
        short_name="GeoMarin",
        description=say(Message("page.short_description")),
        start_url=".",
        scope=".",
        display="standalone",
        background_color="#f7f3e8",
        theme_color="#f7f3e8",
        icons=[
            {
                "src": map_url(f"icon-{size}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": "any maskable",
            }
            for size in sizes
        ],
    )
    response.mimetype = "application/manifest+json"
    response.headers["Cache-Control"] = "max-age=86400"
    return response


@blueprint.get("/healthz")
def health() -> Json:
    instance = visitor.instance()
    instance.health.check()
    if instance.timetable.released_through() < instance.timetable.first_day:
        abort(503, f"The first puzzle is on {iso(instance.timetable.first_day)}.")
    instance.timetable.check_playable(instance.today())
    return {"status": "ok", "date": iso(instance.today())}


def _todays_offer() -> Offer:
    instance = visitor.instance()
    return instance.games.daily(instance.today())


def _game_page(offer: Offer, is_certain: bool = True) -> str:
    visitor.player(renew=True)
    instance, sitting = visitor.instance(), sitting_at(offer)
    config: Json = {}
    if is_certain:
        config["game"] = game_reply(offer, sitting.load(), with_drawings=False)
    if not instance.settings.clock.follows_player:
        config["calendar"] = calendar_json()
    is_newcomer = visitor.sent_player() is None
    return render_page("play.html", config, mode=offer.mode, is_newcomer=is_newcomer)
