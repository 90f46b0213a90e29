"""`census-report`, and the published results."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from cardproof.models import numbered_deal
from cardproof.reports import html
from cardproof.reports.json import census as census_json
from cardproof.solvers import Census, census, read_censuses, solve
from cardproof.verify import verify

PUBLISHED = Path(__file__).parents[2] / "docs" / "results"
MIXED = Census(1, 1000, 4, 1000, {3: 600, 4: 200}, unwinnable=90, unknown=100, unproven=10)

GOLF = Census(1, 1000, 5, 1000, {}, 500, 100, 400, goal="win", game="golf", fingerprint="ab", assumes=("tidy",))


def saved(counts, name="census.json"):
    Path(name).write_text(json.dumps(census_json.census(counts)))
    return name


def test_ranges_that_adjoin_become_one_census(cardproof):
    census(501, 1000, out="later")
    assert cardproof("census-report", "later", saved(census(1, 500)), "--out", "report.json").code == 0
    (joined,) = read_censuses(["report.json"])
    assert replace(joined, replayed=0) == replace(census(1, 1000), replayed=0)


def test_the_undecided_count_as_neither_won_nor_lost(cardproof):
    report = cardproof("census-report", saved(MIXED), "--json").json
    assert report["censuses"][0]["winnable_interval"] == pytest.approx([0.7845, 0.9262], abs=1e-4)
    assert "4 1,000 ################??.. 81.00% 78.45%-92.62% 100" in cardproof("census-report", "census.json").prose
    piles = re.findall(r'<span class="(\w+)" style="height:([\d.]+)%', html.census([MIXED]))
    assert piles == [("won", "81.000"), ("undecided", "10.000"), ("lost", "9.000")]


def test_games_and_readings_are_side_by_side(cardproof):
    wrapped = replace(GOLF, readings={"wrap-around": "yes"}, unwinnable=0, unknown=0, unproven=1000, assumes=())
    edited = replace(GOLF, first=1001, last=2000, fingerprint="cd")
    files = [saved(counts, f"{index}.json") for index, counts in enumerate([wrapped, edited, GOLF, MIXED])]
    text = cardproof("census-report", *files, "--out", "report.json").prose
    assert "golf, rules ab, 1..1000 1,000 ########??.......... 40.00% 37.01%-53.09% 100 The losses assume" in text
    assert "golf, wrap-around=yes, rules ab, 1..1000 1,000 #################### 100% 99.62%-100% 0" in text
    assert json.loads(Path("report.json").read_text())["format"] == 2
    assert read_censuses(["report.json"]) == (MIXED, GOLF, edited, wrapped)
    page = html.census([GOLF, wrapped])
    bars = re.findall(r'<span class="(\w+)" style="width:([\d.]+)%', page)
    assert bars == [("won", "40.000"), ("undecided", "10.000"), ("lost", "50.000"), ("won", "100.000")]
    assert "37.01% to 53.09%" in page and "<code>tidy</code>" in page


def test_ranges_of_one_game_are_joined(cardproof):
    files = saved(replace(GOLF, lost=(4,)), "a.json"), saved(replace(GOLF, first=1001, last=2000, lost=(1003,)))
    (joined,) = cardproof("census-report", *files, "--json").json["censuses"]
    assert (joined["deals"], joined["winnable"], joined["unwinnable_deals"]) == (2000, 800, [4, 1003])


@pytest.mark.parametrize(
    ("change", "phrase"), [({"winnable": 1}, "do not add up"), ({"game": 5}, "wrong kind"), ({"format": 3}, "newer")]
)
def test_a_bad_summary_of_wins_is_refused(cardproof, change, phrase):
    refused = cardproof("census-report", "-", stdin=json.dumps(census_json.census(GOLF) | change))
    assert (refused.code, refused.out) == (2, "") and phrase in refused.err


def test_an_empty_census_is_reported_as_unfinished(cardproof):
    assert "only 0 deals" in cardproof("census-report", saved(Census(1, 9, 13)), "--out", "report.html").out
    assert "only 0 deals" in Path("report.html").read_text()


def test_a_files_text_stays_text(cardproof):
    name = saved(replace(MIXED, readings={"<img src=x>": "\x1b[2J"}))
    assert "\x1b" not in cardproof("census-report", name, "--out", "report.html").out
    assert "&lt;img src=x&gt;" in Path("report.html").read_text()


@pytest.mark.parametrize(
    ("change", "phrase"),
    [
        ({"deals": 999}, "do not add up"),
        ({"unknown": "many"}, "whole number"),
        ({"par": []}, "wrong kind"),
        ({"hardest": [{}]}, "no key"),
        ({"size": 26}, "no size 26"),
        ({"format": 99}, "newer cardproof"),
    ],
)
def test_a_bad_summary_is_refused(cardproof, change, phrase):
    refused = cardproof("census-report", "-", stdin=json.dumps(census_json.census(MIXED) | change))
    assert (refused.code, refused.out) == (2, "") and phrase in refused.err and "standard input" in refused.err


@pytest.mark.slow
def test_the_published_census_agrees_with_the_solver():
    censuses = read_censuses([PUBLISHED / "census.json"])
    assert {counts.size for counts in censuses} == set(range(1, 26))
    largest = max(censuses, key=lambda counts: counts.deals)
    for score in largest.hardest[:3]:
        assert solve(numbered_deal(score.number)).draws == score.par


def test_the_published_certificates_are_valid():
    hardest, lost = verify(PUBLISHED / "par-13.json"), verify(PUBLISHED / "unwinnable-24.json")
    assert (hardest.valid, hardest.claim, len(hardest.deal["row"])) == (True, "the deal's par is 13", 13)
    assert (lost.valid, lost.claim, len(lost.deal["row"])) == (True, "the deal is unwinnable", 24)
    assert len(hardest.deal.cards) == len(lost.deal.cards) == 52
