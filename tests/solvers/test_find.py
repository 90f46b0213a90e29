"""`find` and `construct`."""

import json
import subprocess
from pathlib import Path
from random import Random

import pytest

from cardproof.models import parse_deal
from cardproof.solvers import census, construct, find, solve
from cardproof.solvers.budget import Budget
from cardproof.solvers.cookie_monster.construct.local_search import Evaluator
from cardproof.solvers.cookie_monster.construct.obstacles import famine, island
from cardproof.verify import certify

ROWS = map(json.loads, (Path(__file__).parent.parent / "data" / "numbered.jsonl").read_text().splitlines())
PARS = {row["deal"]: row["par"] for row in ROWS if row["size"] == 13}


def test_it_finds_the_first_deals_of_a_par(cardproof):
    wanted = [(number, 3) for number in sorted(PARS) if number >= 20 and PARS[number] == 3][:5]
    found = cardproof("find", "--par", 3, "--count", 5, "--from", 20, "--json")
    assert (found.code, [(deal["number"], deal["par"]) for deal in found.json["deals"]]) == (0, wanted)
    assert cardproof("find", "--count", 2).out == f"1  par {PARS[1]}\n2  par {PARS[2]}\n"
    assert cardproof("find", "--unwinnable", "--size", 25, "--from", 9).out == "9  unwinnable\n"


def test_the_exit_code_says_why_it_ended(cardproof):
    assert cardproof("find", "--unwinnable", "--to", 500).code == 1
    assert cardproof("find", "--size", 25, "--to", 500).code == 1
    late = cardproof("find", "--unwinnable", "--seconds", 0.05, "--json")
    assert (late.code, late.json["deals"], late.json["ended_by"]) == (3, [], "seconds")
    assert f"--from {late.json['scanned'] + 1}" in late.err


def test_an_undecided_deal_is_never_taken_for_unwinnable(cardproof):
    starved = cardproof("find", "--unwinnable", "--size", 5, "--steps", 4000, "--to", 40, "--json")
    assert (starved.code, starved.json["deals"]) == (3, [])
    assert len(starved.json["undecided"]) == census(1, 40, size=5, steps=4000).unknown > 0


def test_deals_are_streamed_and_survive_ctrl_c():
    seen = []

    def interrupt_at_three(score):
        seen.append(score)
        if len(seen) == 3:
            raise KeyboardInterrupt

    found = find(par=4, count=10**9, on_found=interrupt_at_three)
    assert (found.deals, found.ended_by, found.scanned) == (tuple(seen), "interrupted", seen[-1].number)


def test_it_stops_when_its_reader_does():
    piped = "set -o pipefail; cardproof find --count 1000000000 --seconds 1000 | head -1"
    done = subprocess.run(["bash", "-c", piped], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, f"1  par {PARS[1]}\n")


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        ("find --par 0", "no deal of size 13 has par 0"),
        ("find --par 26", "at most 25"),
        ("find --par 3 --unwinnable", "one or the other"),
        ("find --count 0", "count"),
        ("find --from 0", "no deal 0"),
        ("find --from 9 --to 3", "backwards"),
        ("find --seconds nan", "seconds"),
        ("find --reading ace=hihg", "did you mean high"),
        ("construct --par 4 --size 24", "at most 3"),
        ("construct --seconds 0", "seconds"),
        ("census 1..5 --keep all", "needs out"),
    ],
)
def test_bad_requests_are_refused(cardproof, arguments, phrase):
    refused = cardproof(*arguments.split())
    assert (refused.code, refused.out) == (2, "") and phrase in refused.err


@pytest.mark.slow
def test_an_island_lasts_eleven_draws_and_no_more():
    deal = island(13, 11, Random(1), Budget())
    assert sorted(deal.cards) == list(range(52))
    assert certify(solve(deal)).argument.most_eaten[:11] == (0,) * 11
    assert island(13, 12, Random(1), Budget()) is None


def test_a_famine_starves_every_plan():
    evaluator = Evaluator(26)
    assert solve(famine(13, 3, Random(1), Budget(), lambda deal: evaluator.winning_plan(deal, 3))).bound > 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "claim"), [("--par 9", "the deal's par is 9"), ("--unwinnable --size 24", "the deal is unwinnable")]
)
def test_a_deal_is_made_to_order(cardproof, arguments, claim):
    made = cardproof("construct", *arguments.split(), "--seconds", 1000, "--certificate", "made.json")
    checked = cardproof("verify", "made.json", "--json").json
    assert (made.code, checked["valid"], checked["claim"]) == (0, True, claim)
    assert parse_deal(made.out).to_json() == checked["deal"]


def test_a_seed_fixes_the_deal():
    first, again, other = (construct(par=1, size=9, seed=seed, seconds=1000).solution for seed in (1, 1, 2))
    assert first.deal == again.deal != other.deal
    assert first.draws == other.draws == 1


def test_a_wish_that_is_not_granted_says_so(cardproof):
    made = cardproof("construct", "--unwinnable", "--seconds", 0.01)
    assert made.code == 3 and "No unwinnable deal at size 13 was found, and none was ruled out" in made.out
