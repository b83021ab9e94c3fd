"""Each way to play, in real WebKit."""

from time import sleep

import pytest
from flask import request

from tests.dots import DOTS, pixels_of_dots
from tests.quiz.support import NAMES, Device, quiz_features
from tests.support import answer_on, write_places, wrong_places

# Selenium's own WebKit driver calls what Selenium has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")

ROWS = "#guesses .row:not(.empty, .pending)"


@pytest.fixture
def quiz_places(places_file):
    write_places(places_file, quiz_features())


def test_the_daily_game_is_won_and_is_still_won_after_a_reload(instance, site, tab):
    tab.driver.get(site)
    tab.shown("#pictures img")
    tab.count(".map-scale", 1)
    tab.enter("#name", wrong_places(instance, 1)[0].name)
    tab.count(ROWS, 1)
    tab.count("#map .wedge", 1)
    assert tab.is_opaque("#map .pin b")
    tab.enter("#name", answer_on(instance).name)
    tab.shown("#result h2", answer_on(instance).name)

    tab.driver.refresh()
    tab.shown("#result h2", answer_on(instance).name)
    tab.press("[data-open=stats]")
    tab.shown("#stats dd", "100%")
    assert tab.is_opaque("#stats")


def test_the_dots_are_painted(site, tab):
    tab.driver.get(site)
    tab.count(f"{DOTS} path", 2)
    (frame,) = tab.all("#map")
    assert pixels_of_dots(tab.driver.execute_script, lambda: frame.screenshot_as_png) > 1000


def test_a_time_attack_pin_is_judged(site, tab):
    tab.driver.get(f"{site}/time-attack?seed=webkit")
    tab.press("#start")
    tab.shown("#target")
    tab.press("#map")
    tab.count("#map .wedge", 1)
    tab.count("#tries[aria-label*='5']", 1)


def test_a_quiz_is_joined_and_answered(quiz_places, app, site, tab):
    host = Device(app)
    tab.driver.get(site + host.make()["url"])
    tab.enter("#nickname", "Ana")
    tab.shown("#target", NAMES[0])
    tab.press("#map")
    tab.press("#confirm")
    tab.shown("#reveal", "Story 1.")
    assert host.nicknames() == ["Ana"]


def test_the_map_has_its_size_though_the_styles_come_after_the_scripts(app, site, tab):
    app.before_request(lambda: sleep(1) if request.path.endswith(".css") else None)
    tab.driver.get(f"{site}/time-attack")
    tab.count(".map-scale", 1)
    assert tab.all("#map")[0].size["height"] > 100
