"""The page itself, in headless Chromium at the size of a phone."""

import os

import pytest

from refcompanion.engine.audience import REFEREE
from tests.phones.calling import settle, switched_on
from tests.phones.chromium import PROGRAM, Chromium
from tests.ui.driving import type_in


@pytest.fixture(scope="module")
def browser(qapp, tmp_path_factory):
    if not PROGRAM:
        stop = pytest.fail if os.environ.get("REFCOMPANION_NEEDS_BROWSER") == "1" else pytest.skip
        stop("chromium is not on PATH")
    chromium = Chromium(tmp_path_factory.mktemp("profile"))
    try:
        chromium.open_as_phone()
        yield chromium
    finally:
        chromium.close()


@pytest.fixture
def phone(browser, board):
    browser.events.clear()
    browser.visit(board.links.url("nelson"))
    yield browser
    assert browser.heard("Runtime.exceptionThrown") == []
    browser.visit("about:blank")


def test_a_card_is_played_and_arrives(window, board, phone):
    assert phone.value("document.documentElement.scrollWidth") == 360
    phone.tap("Devastating Shot")
    phone.tap("Victory")
    phone.tap("Play Devastating Shot", times=2)
    played = "Weather column plays Devastating Shot on Victory."
    phone.sees(played)
    assert window.page.prompt.said.text() == played
    assert window.desk.session.entries == 1
    assert phone.value("document.querySelectorAll('.card').length") == 5
    type_in(window, "undo")
    phone.wait_for("document.querySelectorAll('.card').length === 6")
    assert phone.heard("Log.entryAdded") == []  # nothing broke the content security policy
    for sent in phone.heard("Network.requestWillBeSent"):
        assert sent["request"]["url"].startswith(f"http://127.0.0.1:{board.links.port}/")
        assert board.links.tokens["nelson"] not in str(sent["request"]["headers"])


def test_a_half_filled_form_outlasts_news_and_a_refusal(window, phone):
    phone.tap("Act")
    phone.tap("Roll…")
    phone.value("document.querySelector('#sheet input').value = 'd0'")
    type_in(window, "whisper nelson <b>a sail</b>")
    phone.sees("<b>a sail</b>")
    assert phone.value("document.querySelector('nav .new').innerText") == "Log"
    phone.tap("Roll")
    phone.wait_for("document.querySelector('#sheet .error').innerText")
    phone.tap("3d6", times=2)
    phone.sees("Nelson: 3d6")
    assert window.desk.session.entries == 2


def test_a_fleet_is_sent_as_a_file_and_a_ship_typed_in(window, browser, tmp_path):
    def choose(text):
        (path := tmp_path / f"{len(text)}.fleet").write_text(text)
        box = browser.call("Runtime.evaluate", expression="sheet.querySelector('[type=file]')")
        browser.call("DOM.setFileInputFiles", files=[str(path)], objectId=box["result"]["objectId"])
        browser.tap("Load a fleet file")

    board = switched_on(window, "new-operation")
    type_in(window, "add a nation italy")
    settle(board)
    browser.visit(board.links.url("italy"))
    for words in ("Act", "Load a fleet file…"):
        browser.tap(words)
    choose("#" * 40_000)
    browser.sees("the limit is 32 KB")
    choose(
        '[[fleets]]\nname = "Main"\n[[fleets.ships]]\nname = "Audace"\nkind = "DD"\npoints = 3\n'
    )
    browser.wait_for("sheet.hidden")
    browser.value("said.click()")
    browser.tap("Type in a ship…")
    browser.tap("DD")
    browser.tap("A new name…")  # for the fleet
    for name, value in (("name", "Ardito"), ("points", "3"), ("fleet", "Scouts")):
        box = f"[data-name={name}] input:not([type=radio])"
        browser.value(f"sheet.querySelector('{box}').value = '{value}'")
    browser.tap("Type in a ship")
    browser.wait_for("sheet.hidden")
    fleets = window.desk.session.view(REFEREE).formations.values()
    ships = {ship.name: fleet.name for fleet in fleets for ship in fleet.ships}
    assert (ships.keys(), ships["Ardito"]) == ({"Audace", "Ardito"}, "Scouts")


def test_a_phone_recovers_by_itself_and_goes_blank_when_revoked(window, board, phone):
    board.turn_off()
    phone.sees("No contact")
    type_in(window, "end turn")
    board.turn_on("127.0.0.1", board.links.port)
    phone.sees("Turn 2")
    assert phone.value("document.getElementById('away').hidden")
    board.revoke("nelson")
    phone.sees("no longer works")
    assert "Devastating" not in phone.value("document.body.innerHTML")
