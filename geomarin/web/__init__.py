"""The Flask app: HTTP in, HTTP out."""

from flask import Flask

from geomarin.home import resources
from geomarin.services.instance import Instance
from geomarin.web import (
    admin,
    assets,
    atlas_api,
    challenge_api,
    cookie_check,
    embedding,
    errors,
    game_api,
    groups,
    language,
    limits,
    pages,
    photos,
    player_api,
    practice,
    proxy,
    quiz,
    report_api,
    safety,
    shell,
    time_attack,
    visitor,
)
from geomarin.web.lean_flask import LeanFlask


def create_app(instance: Instance | None = None, trusted_proxy: str | None = None) -> Flask:
    app = LeanFlask(__name__, template_folder=resources.TEMPLATES, static_folder=None)
    app.extensions["geomarin"] = instance or Instance()
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}

    guards = (safety, embedding, language, limits, errors, visitor)
    for part in (*guards, assets, shell, admin):
        part.init_app(app)
    for blueprint in (
        cookie_check.blueprint,
        pages.blueprint,
        game_api.blueprint,
        challenge_api.blueprint,
        groups.blueprint,
        player_api.blueprint,
        atlas_api.blueprint,
        practice.blueprint,
        report_api.blueprint,
        photos.blueprint,
        time_attack.blueprint,
        quiz.blueprint,
    ):
        app.register_blueprint(blueprint)
    app.wsgi_app = proxy.behind_proxy(app.wsgi_app, trusted_proxy)  # type: ignore[method-assign, assignment]
    return app
