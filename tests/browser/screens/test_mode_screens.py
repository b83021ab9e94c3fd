"""The screens of Time Attack, My Marin and groups."""

from playwright.sync_api import expect

from tests.atlas.support import stamp_all
from tests.groups.support import family_of
from tests.time_attack.support import Runner


def test_time_attack(visitor, app):
    friends_link = Runner(app).finish(2, daily=True)["ending"]["share_url"]
    visitor.go(friends_link)
    visitor.check("#start:enabled")
    visitor.go("/time-attack")
    visitor.check("#start:enabled")
    visitor.check_dialog("[data-open=rules]")

    runner = Runner(app)
    runner.start(seed="screens")
    runner.find(4)
    runner.miss()
    visitor.become(runner)
    visitor.go("/time-attack")
    visitor.check(".wedge")
    expect(visitor.page.locator("#advice")).to_be_in_viewport(ratio=1)
    visitor.tap("#quit", "#quit")
    visitor.check("#again:enabled")
    visitor.tap("#summary .row")
    visitor.check("#summary .told")


def test_time_attack_with_no_clock(visitor):
    visitor.go("/time-attack")
    visitor.tap("#untimed:enabled")
    visitor.check("#start:enabled")
    visitor.tap("#start")
    visitor.check("#target")
    visitor.tap("#quit", "#quit")
    visitor.check("#again:enabled")


def test_my_marin(visitor, app, instance):
    visitor.go("/my-marin")
    visitor.check(".tally")
    visitor.check_dialog("[data-open=transfer]", "#make-code", sign="#made-code")
    visitor.check_dialog("[data-open=my-data]", "#delete", sign="#confirm")

    cookie = visitor.page.context.cookies()[0]["value"]
    answers = list(instance.atlas.dictionary(instance.today()).answers)
    stamp_all(instance, cookie, answers[:12])
    stamp_all(instance, cookie, answers[12:14], is_found=False)
    visitor.page.reload()
    visitor.check(".stamp")
    for sheet, sign in (("places", "[type=search]"), ("missed", ".summary")):
        visitor.go(f"/my-marin#{sheet}")
        visitor.check(sign)
    visitor.tap(".stamp")
    visitor.check(".story")
    visitor.go("/my-marin#collections")
    visitor.check("#sheet > .seals:only-child")
    visitor.tap(".seals a")
    visitor.check(".blank")


def test_groups(visitor, app):
    visitor.go("/groups")
    visitor.check("#code")
    visitor.check_dialog("[data-open=new-group]")
    ana, ben, cho = family_of(app, "Ana", "Maximiliano", "Cho")
    ben.win(misses=1)
    cho.lose()
    visitor.go(f"/groups/{ana.code}")
    visitor.check("#join button:enabled")
    visitor.enter("#nickname", "ana")
    visitor.check("#join [role=alert]:not(:empty)")

    visitor.become(ana)
    visitor.page.reload()
    visitor.check("#curtain")
    ana.win(misses=2)
    visitor.come_back()
    visitor.check("#map .guess")
    visitor.tap("[data-tab=week]")
    visitor.check("#week")
    visitor.check_dialog("#open-invite", sign="#invite")
    visitor.tap("#open-options")
    visitor.check("#roster")
    visitor.check_dialog("#leave", sign="#question")
    visitor.go("/groups")
    visitor.check("#my-groups a")
