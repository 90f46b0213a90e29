"""Certificates: what gets one, that the arguments are sound, and what is refused."""

import json
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

from cardproof.models import Deal, numbered_deal, parse_deal
from cardproof.solvers import solve
from cardproof.verify import Certificate, NoCertificate, certify, verify
from cardproof.verify.cookie_monster import certify as making
from cardproof.verify.cookie_monster import checker
from cardproof.verify.cookie_monster.certificate import ClosedPositions, Counting
from cardproof.verify.cookie_monster.counting import most_eaten
from cardproof.verify.cookie_monster.positions import after, dealt

HERE = Path(__file__).parent
KNOWN = [json.loads(line) for line in (HERE.parents[1] / "data" / "small-deals.jsonl").read_text().splitlines()]
SAMPLES = sorted((HERE / "samples").glob("*.json"))


def deal_of(row):
    return parse_deal("\n".join(f"{zone}: {row[zone]}" for zone in ("row", "hand", "stock")))


def reachable(deal, draws):
    reached, waiting = {dealt(deal)}, [dealt(deal)]
    while waiting:
        new = {position for position in after(waiting.pop(), deal, draws) if position.row} - reached
        reached |= new
        waiting += new
    return reached


def reason(certificate):
    """Its checksum is made afresh, so only the argument can fail."""
    result = verify(certificate.to_json())
    assert not result.valid
    return result.reason


@pytest.fixture(scope="module")
def counted():
    return certify(solve(numbered_deal(3113)))


@pytest.fixture(scope="module")
def closed():
    return verify(HERE / "samples" / "closed-set-format-1.json").certificate


@pytest.mark.parametrize("row", [row for row in KNOWN if row["par"] is None], ids=lambda row: row["row"])
def test_every_known_unwinnable_deal_gets_one(cardproof, row):
    deal = deal_of(row).to_json()
    assert cardproof("solve", "-", "--certificate", "lost.json", stdin=json.dumps(deal)).code == 1
    checked = cardproof("verify", "lost.json", "--json")
    assert (checked.code, checked.json["claim"], checked.json["deal"]) == (0, "the deal is unwinnable", deal)


@pytest.mark.parametrize(("number", "size", "par"), [(1, 13, 3), (3113, 13, 4), (28145057, 13, 8), (2, 1, 6)])
def test_par_gets_one(cardproof, number, size, par):
    assert cardproof("solve", number, "--size", size, "--certificate", "par.json").code == 0
    assert f"Valid: the deal's par is {par}." in cardproof("verify", "par.json").out


def test_counting_never_rules_out_a_real_win(small_deals, unpruned):
    deals = [deal for size in (1, 2) for deal in small_deals(size, 5, 25)]
    pars = [(deal, unpruned(deal).par) for deal in deals] + [(deal_of(row), row["par"]) for row in KNOWN]
    pars += [(deal, solve(deal).draws) for deal in map(numbered_deal, (2, 3, 4), (8, 13, 20))]
    for deal, par in pars:
        for remembered, tracks_food in product(range(par or 0), (False, True)):
            *_, most = most_eaten(deal, par, remembered, tracks_food, lambda: None)
            assert most == len(deal["row"]), (deal, remembered)


def test_the_checker_reaches_the_known_positions():
    for row in sorted(KNOWN, key=lambda row: row["positions"])[:60]:
        deal = deal_of(row)
        assert len(reachable(deal, len(deal["stock"]) - 1)) == row["positions"]


def test_an_altered_count_is_refused(counted):
    counts = counted.argument.most_eaten
    assert "the count is" in reason(replace(counted, argument=Counting(2, (counts[0] - 1, *counts[1:]))))
    assert "has to rule out 3" in reason(replace(counted, argument=Counting(2, counts[:-1])))
    assert "does not rule out" in reason(replace(counted, argument=Counting(0, counts)))
    assert "does not rule out" in reason(replace(counted, bound=5, line=(), argument=Counting(9, (*counts, 12))))
    assert "takes 4 draws, not 3" in reason(replace(counted, bound=3, argument=Counting(2, counts[:-1])))
    assert "does not win" in reason(replace(counted, line=counted.line[:-1]))
    assert "has a line" in reason(replace(counted, bound=None))
    assert "stock allows" in reason(replace(counted, bound=0, line=()))
    assert reason(replace(counted, deal=numbered_deal(2), line=()))


def test_a_closed_set_needs_every_position(closed):
    positions = closed.argument.positions
    for index in range(len(positions)):
        assert reason(replace(closed, argument=ClosedPositions(positions[:index] + positions[index + 1 :])))
    assert "not exactly" in reason(replace(closed, argument=ClosedPositions((*positions, "9/AS/KS/2S"))))


def test_no_set_proves_a_winnable_deal_lost(closed):
    for row in sorted((row for row in KNOWN if row["par"]), key=lambda row: row["positions"])[:20]:
        deal = deal_of(row)
        assert reason(replace(closed, deal=deal))
        everything = ClosedPositions(tuple(map(str, reachable(deal, len(deal["stock"]) - 1))))
        assert reason(Certificate(deal, None, (), everything)).endswith("wins")


def test_a_change_that_leaves_it_true_is_still_reported(counted):
    document = counted.to_json()
    document["deal"]["stock"][-2:] = document["deal"]["stock"][:-3:-1]
    assert "altered" in verify(document).reason


@pytest.mark.parametrize("junk", [None, True, -1, "x", [], [[1]], {}, {"kind": "counting"}])
def test_junk_under_any_key_is_refused(counted, junk):
    for key in counted.to_json().keys() - {"format"}:
        assert not verify(counted.to_json() | {key: junk}).valid, key


def test_a_file_cut_short_is_refused(cardproof, counted):
    cut = cardproof("verify", "-", stdin=json.dumps(counted.to_json())[:-90])
    assert (cut.code, cut.out) == (2, "") and "not valid JSON" in cut.err


def test_a_count_has_a_limit(counted, monkeypatch):
    monkeypatch.setattr(checker, "MOST_STEPS", 10)
    assert "more than the 10 steps" in reason(counted)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_old_files_are_read_and_newer_ones_refused(cardproof, sample):
    assert cardproof("verify", sample).code == 0
    newer = cardproof("verify", "-", stdin=json.dumps(json.loads(sample.read_text()) | {"format": 99}))
    assert newer.code == 2 and "newer cardproof" in newer.err


def test_out_of_budget_nothing_is_written(cardproof, closed, monkeypatch):
    monkeypatch.setattr(making, "MOST_POSITIONS", 5)
    Path("old.json").write_text("kept")
    failed = cardproof("solve", "-", "--certificate", "old.json", "--json", stdin=json.dumps(closed.deal.to_json()))
    assert (failed.code, failed.json["verdict"], Path("old.json").read_text()) == (3, "unwinnable", "kept")
    assert "No certificate was written" in failed.err
    with pytest.raises(NoCertificate, match="more seconds"):
        certify(solve(numbered_deal(1)), seconds=1e-9)


def test_an_open_par_gets_only_its_bound():
    solution = replace(solve(numbered_deal(1)), bound=2, optimal=False)
    assert verify(certify(solution).to_json()).claim == "no win takes fewer than 2 draws"


def test_a_stock_of_one_card_needs_no_count():
    deal = numbered_deal(1)
    assert certify(solve(Deal({**deal.zones, "stock": deal["stock"][:1]}))).claim == "the deal is unwinnable"


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [("--certificate no/such.json", "no folder"), ("--certificate c.json --reading ace=high", "standard readings")],
)
def test_bad_requests_are_refused_before_the_search(cardproof, arguments, phrase):
    refused = cardproof("solve", 1, *arguments.split())
    assert (refused.code, refused.out) == (2, "") and phrase in refused.err
