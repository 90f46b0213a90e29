"""The HTML reports, in a real browser."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from cardproof.reports import html
from cardproof.reports.html import rings
from cardproof.verify import audit, check, simulate

from ..rules_files import edited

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
    assert page.locator(".overview a.trap").inner_text() == "1"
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
