"""A released home, and one restored from a released backup, open whole and play on."""

import json

import pytest

from geomarin.core.days import iso
from tests.hosting.support import log_in
from tests.released.support import (
    ANSWERS,
    FIRST_DAY,
    FOLDER,
    RECORD,
    as_recorded,
    bring_back,
    client_of,
    go_back,
)

REGULAR, NEWCOMER = PLAYERS = list(RECORD["players"].values())


@pytest.fixture(params=["home", "backup"])
def released_home(request, home, time, monkeypatch, geomarin):
    go_back(time, monkeypatch)
    return bring_back(request.param, home, geomarin)


def guessed(game):
    return [guess["id"] for guess in game["guesses"]]


def test_the_schedule_is_the_same(instance):
    days = instance.timetable.preview(range(FIRST_DAY, FIRST_DAY + len(ANSWERS)))
    assert [day.puzzle.answer.id for day in days] == ANSWERS
    assert [iso(day.day) for day in days if day.pinned] == RECORD["pinned"]
    assert max(iso(day.day) for day in days if day.frozen) == RECORD["frozen_through"]
    changes = [summary for _, summary in instance.timetable.changes()]
    assert changes == [change["summary"] for change in RECORD["changes"]]


def test_every_game_is_there_and_each_unfinished_one_can_be_won(app):
    seen = set()
    for player in PLAYERS:
        client = client_of(app, player["cookie"])
        for recorded in player["games"]:
            url = f"/api/{recorded['mode']}/{recorded['key']}"
            game = client.get(url).json
            for field in ("date", "number", "status", "hard"):
                assert game[field] == recorded[field]
            assert guessed(game) == recorded["guesses"]
            if game["status"] == "playing":
                game = client.post(f"{url}/guesses", json={"guess": recorded["answer"]}).json
                assert game["status"] == "won" and guessed(game)[:-1] == recorded["guesses"]
            assert game["answer"]["id"] == recorded["answer"]
            assert client.get(f"{url}/review").status_code == 200
            seen.add((recorded["mode"], recorded["status"]))
    assert len(seen) == 9


def test_results_finds_and_bests_are_the_same(app):
    for player in PLAYERS:
        client = client_of(app, player["cookie"])
        replies = {
            "history": client.get("/api/me/games").json["games"],
            "finds": client.get("/api/me/finds").json["places"],
            "records": client.get("/api/runs").json,
        }
        recorded = {name: player[name] for name in replies}
        assert as_recorded(replies, recorded) == recorded
    everyone = client.get(f"/api/daily/{RECORD['first_day']}/review").json["everyone"]
    assert as_recorded(everyone, RECORD["everyone_on_first_day"]) == RECORD["everyone_on_first_day"]


def test_a_download_holds_all_that_the_released_one_did(app):
    recorded = json.loads((FOLDER / "my-geomarin.json").read_bytes())
    download = client_of(app, REGULAR["cookie"]).get("/api/me").json
    assert as_recorded(download, recorded) == recorded


def test_every_run_is_there_and_each_unfinished_one_goes_on(app):
    played_on = 0
    for player in PLAYERS:
        client = client_of(app, player["cookie"])
        for run in player["runs"]:
            reply = client.get(f"/api/runs/{run['reply']['id']}").json
            assert as_recorded(reply, run["reply"]) == run["reply"]
        for run in player["runs"]:
            if "target" in run:
                after = client.post(f"/api/runs/{run['reply']['id']}/pins", json=run["target"]).json
                assert after["score"] == run["score_after_find"]
                assert after["target"]["name"] == run["deck"][run["reply"]["target"]["number"]]
                played_on += 1
    assert played_on == 3


def test_new_days_are_played_through_the_pins_and_the_waiting_edit(app, instance, time):
    client = client_of(app, REGULAR["cookie"])
    for _ in range(15):
        time.advance(days=1)
        url = f"/api/daily/{iso(instance.today())}/guesses"
        game = client.post(url, json={"guess": ANSWERS[instance.today() - FIRST_DAY]}).json
        assert game["status"] == "won"
    history = client.get("/api/me/games").json["games"]
    assert len(history) == len(REGULAR["history"]) + 15
    assert app.test_client().post(url, json={"guess": "Saucelito"}).status_code == 200
    assert client.get("/healthz").status_code == 200


def test_a_merged_cookie_a_transfer_code_and_the_password_still_work(app):
    merged, joining = client_of(app, RECORD["merged_cookie"]), app.test_client()
    assert len(merged.get("/api/me/games").json["games"]) == len(REGULAR["history"])
    assert joining.post("/api/me/joins", json={"code": RECORD["transfer_code"]}).status_code == 200
    assert len(joining.get("/api/me/games").json["games"]) == len(NEWCOMER["history"])
    assert log_in(app.test_client(), password=RECORD["admin_password"]).status_code in (302, 303)
    assert log_in(app.test_client(), password="another password").status_code not in (302, 303)
