"""The HTML reports, in a real browser."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from cardproof.models import numbered_deal, parse_line, parse_state, replay
from cardproof.reports import html
from cardproof.reports.html import rings
from cardproof.solvers import solve
from cardproof.verify import audit, check, simulate

from ..rules_files import edited
from ..solitaires import SOLITAIRES, played

HOSTILE = '''

@game.must_not(play)
def no_sevens(card):
    """A seven cannot be played. </blockquote><img src="sevens.png" onerror="window.hacked = 1">"""
    return (card.rank == 7) & (played.size > 1)


@game.may(name="<script>window.hacked = 1</script>", verb="juggle")
def juggle():
    """</script><script>window.hacked = 1</script> {{ 6 * 7 }}"""
    require(~can(play))
    game.end_turn()
'''
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    return edited(tmp_path_factory.mktemp("html"), "shed", more=HOSTILE)


@pytest.fixture(scope="module")
def report(rules):
    return html.audit(audit(rules))


@pytest.fixture
def opened(tmp_path):
    """Opens a page, and afterwards holds that it logged no error and asked for nothing."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    problems, path = [], tmp_path / "report.html"
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium, args=FLAGS).new_page()
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("request", lambda request: request.url == path.as_uri() or problems.append(request.url))

        def show(text):
            path.write_text(text)
            page.goto(path.as_uri())
            return page

        yield show
        assert page.evaluate("window.hacked") is None
    assert problems == []


def test_the_audit_report(opened, report):
    page = opened(report)
    kinds = {
        row.locator("th").inner_text(): row.locator("td").first.inner_text() for row in page.locator(".kinds tr").all()
    }
    assert (kinds["trap"], kinds["gap"], kinds["bad-example"]) == ("1", "none found", "not searched")
    assert page.locator(".ranked li").first.inner_text().startswith("error trap:")
    assert "<script>window.hacked = 1</script>" in page.locator("article.trap h3").inner_text()
    assert "{{ 6 * 7 }}" in page.locator("article.trap .rule p").first.inner_text()
    assert page.locator("article.trap .ring circle").count() >= 2

    viewer = page.locator("article.trap .viewer")
    counter, hand = viewer.locator("output"), viewer.locator(".seat", has_text="Player 1").locator(".card:not(.empty)")
    last = int(counter.inner_text().split()[-1])
    viewer.get_by_label("The start").click()
    assert (counter.inner_text(), hand.count()) == (f"0 / {last}", 3)
    viewer.get_by_label("One step on").click()
    assert "player 1: play" in viewer.locator(".caption").inner_text() and viewer.locator(".moved").count() >= 1
    for key, step in ("End", last), ("ArrowRight", last), ("ArrowLeft", last - 1), ("Home", 0), ("ArrowRight", 1):
        viewer.press(key)
        assert counter.inner_text() == f"{step} / {last}"

    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_check_and_simulate_reports(opened, rules):
    assert opened(html.check(check(rules, engine="random"))).locator(".tag.violated").count() == 1
    assert opened(html.simulation(simulate(rules, games=200))).locator(".pair", has_text="<script>").count() == 1


def test_the_page_of_a_solution(opened, cardproof, tmp_path):
    line = cardproof("solve", 1, "--html", "line.html", "--json").json["line"]
    viewer = opened((tmp_path / "line.html").read_text()).locator(".viewer")
    assert viewer.locator("output").inner_text() == f"0 / {len(line)}"
    viewer.press("ArrowRight")
    assert "the monster. Draw 10" in viewer.locator(".caption").inner_text()
    viewer.press("End")
    assert viewer.locator(".notes").inner_text() == "won"


def test_a_long_circle_is_drawn_in_part():
    ring = rings._ring([1] * 30, {(state, (state + 1) % 30): [f"move {state}"] for state in range(30)}, "")
    assert len(ring.nodes) == 6 and [arrow.label for arrow in ring.arrows][-2:] == ["move 4", "25 more moves"]


def test_a_witness_is_drawn_with_named_cards_and_as_a_player_sees_it(opened, tmp_path):
    (rules := tmp_path / "lanterns.py").write_text(
        (Path(__file__).parents[2] / "examples" / "lanterns.py").read_text()
        + "\n\n@game.never()\ndef all_have_shown():\n    return lights.size == 2\n"
    )
    page = opened(html.check(check(rules, players=2, properties=["all-have-shown"], engine="random", work=0.01)))
    cards, backs = page.locator(".felt .card.named"), page.locator(".felt .card.back")
    assert set(cards.all_text_contents()) <= {"firefly", "candle", "lantern", "gust"}
    assert (cards.count(), backs.count()) == (6, 1)  # the one back is the stock
    page.select_option(".viewer select", "2")
    assert (cards.count(), backs.count()) == (4, 3)


def solution_with(line):
    """A solution of a tiny deal, with another line put in it."""
    return replace(solve(numbered_deal(1, 1)), replay=line, reason="Because.")


def test_the_page_of_a_solitaire(opened):
    position = "foundation: QH JC JD TS\nstock: KH QC\nwaste: KS QS\ncolumn 2: <KC> <QD> JS\ncolumn 7: KD"
    line = "home JS\nhome QD\nhome KD\nhome QS\nhome KS\nturn\nhome QC\nhome KH\nhome KC"
    won = replay(parse_state(position, game="klondike"), parse_line(line, game="klondike"))
    page = opened(html.solitaire(solution_with(won)))
    page.emulate_media(reduced_motion="reduce")
    counter, backs = page.locator("output"), page.locator(".card.back")
    assert (page.locator("h1").inner_text(), counter.inner_text(), backs.count()) == ("Klondike: winnable", "0 / 9", 4)

    def box(card):
        return page.locator(".card", has_text=card).bounding_box()

    assert box("K♣")["x"] == box("J♠")["x"] and box("K♣")["y"] < box("Q♦")["y"] < box("J♠")["y"]
    page.keyboard.press("ArrowRight")
    assert "from column 2 to the foundation; turns up Q♦" in page.locator(".caption").inner_text()
    assert box("J♠") == box("10♠") and backs.count() == 3
    assert [text[:2] for text in page.locator(".moved").all_text_contents()] == ["J♠"]
    page.get_by_label("Show face-down cards").check()
    assert (backs.count(), page.locator(".card.down").count()) == (0, 3)
    page.locator(".line li").nth(5).click()
    assert (counter.inner_text(), page.locator(".moved").count()) == ("6 / 9", 2)
    page.get_by_label("The last step").click()
    assert page.locator(".outcome").inner_text() == "won"


def test_every_solitaire_fits_a_phone_and_shows_each_card(opened):
    for game in SOLITAIRES:
        page = opened(html.solitaire(solution_with(line := played(game, 8))))
        page.set_viewport_size({"width": 360, "height": 740})
        page.keyboard.press("End")
        assert page.locator(".card:not(.empty):visible").count() == len(line.start.variant.deck)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page = opened(html.solitaire(solution_with(played("freecell", 0, readings={"cells": "2"}))))
    assert page.locator(".card.empty").count() == 2 + 4 + 8


def test_a_solitaires_own_words_are_escaped(opened, tmp_path):
    hostile = "</script><img src=x onerror=window.hacked=1>"
    rules = (Path(__file__).parents[2] / "examples" / "golf.py").read_text()
    (tmp_path / "mine.py").write_text(rules.replace('"Golf"', repr(hostile)).replace('"played"', '"<i>played"'))
    page = opened(html.solitaire(replace(solution_with(played(tmp_path / "mine.py", 3)), reason=hostile)))
    assert hostile in page.locator("h1").inner_text() and hostile in page.locator(".lead").inner_text()
    assert "<i>played" in page.locator(".name").all_text_contents()
