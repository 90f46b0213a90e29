"""`check`: its verdicts, scopes and exit codes, and what CI systems read."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis.stateful import run_state_machine_as_test
from junitparser import Failure, JUnitXml
from sarif_pydantic import Sarif

from cardproof.models import games
from cardproof.verify import check, simulate, state_machine

from ...rules_files import edited, line_of

CLAIMS = '''

@game.always()
def hands_stay_small():
    """Nobody holds <more> than three & a "half"\\x07."""
    return hand.size <= 3


@game.always()
def idle():
    """It speaks of nothing that happens."""
    require(due > 2)
    return hand.empty


@game.sometimes()
def four_cards():
    """A hand can grow."""
    return hand.size == 4
'''


@pytest.fixture
def rules(tmp_path):
    return edited(tmp_path, "shed", more=CLAIMS)


def verdicts(result):
    return {each["name"]: each["verdict"] for each in result.json["properties"]}


@pytest.mark.slow
@pytest.mark.parametrize("name", [game.name for game in games()])
def test_every_shipped_game_keeps_its_verdicts(name):
    result, recorded = check(name), json.loads((Path(__file__).parents[2] / "data" / "verdicts.json").read_text())
    assert {each.name: each.verdict for each in result.properties} == recorded[name]
    assert result.verdict == "holds" and not any(each.vacuous for each in result.properties)


@pytest.mark.slow
def test_a_match_of_hearts_is_played_to_its_end():
    """The random games go on to 100 points, within their usual number of moves."""
    result = check("hearts", readings={"length": "match"}, engine="random", work=0.05)
    assert result.verdict == "holds" and not result.never_fired
    assert simulate("hearts", readings={"length": "match"}, games=200).random.unfinished.count == 0


def test_hand_equals_cookies_is_proved_for_the_full_deck(cardproof):
    result = cardproof("check", "cookie-monster-solitaire", "--engine", "smt", "--property", "hand-equals-cookies")
    assert result.code == 0 and "proved hand-equals-cookies every deal of size 13, 52 cards" in result.prose


@pytest.mark.slow
def test_a_reading_breaks_it_with_a_shortest_witness(cardproof, tmp_path):
    options = ["--reading", "new-monster=hand-or-row", "--property", "hand-equals-cookies", "--players", 2]
    result = cardproof("check", "cookie-monster", *options, "--json")
    (found,) = result.json["properties"]
    assert (result.code, found["verdict"], len(found["witness"]["steps"])) == (1, "violated", 2)
    assert "the fewest possible" in found["scope"]
    assert cardproof("verify", "-", "--json", stdin=json.dumps(found["witness"])).json["valid"] is True


@pytest.mark.slow
def test_each_claim_gets_its_strongest_verdict(cardproof, rules):
    result = cardproof("check", rules, "--json")
    assert result.code == 1
    assert verdicts(result) == {
        "hands-stay-small": "violated",
        "idle": "proved",
        "four-cards": "proved",
        "cards-conserved": "proved",
        "no-deadlock": "proved",
        "no-gap": "proved",
        "no-contradiction": "proved",
        "can-finish": "exhaustive",
    }
    assert [each["name"] for each in result.json["properties"] if each["vacuous"]] == ["idle"]
    assert cardproof(*result.json["command"].split()[1:], "--json").json == result.json


def test_the_command_that_repeats_a_check_keeps_its_budgets_and_demands(cardproof):
    options = ["--property=no-gap", "--engine=smt", "--require=proved", "--seconds=50", "--memory=500"]
    assert set(options) <= set(
        cardproof("check", "cookie-monster-solitaire", *options, "--json").json["command"].split()
    )


@pytest.mark.parametrize(("engine", "verdict"), [("random", "tested"), ("explicit", "exhaustive"), ("smt", "proved")])
def test_an_engine_claims_no_more_than_it_can_show(cardproof, rules, engine, verdict):
    options = [rules, "--engine", engine, "--property", "cards-conserved", "--json"]
    assert verdicts(cardproof("check", *options)) == {"cards-conserved": verdict}
    assert cardproof("check", *options, "--require", "proved").code == (0 if verdict == "proved" else 3)


@pytest.mark.parametrize("engine", ["random", "explicit", "smt"])
def test_each_engine_finds_the_violation(rules, engine):
    (result,) = check(rules, engine=engine, properties=["hands-stay-small"], ranks="2JQK", suits=2).properties
    assert [move.verb for move in result.witness.steps] == ["play"] and "K" in str(result.witness.steps[0])


@pytest.mark.slow
def test_always_ends_is_checked_when_asked(cardproof, rules):
    assert verdicts(cardproof("check", rules, "--property", "always-ends", "--json")) == {"always-ends": "exhaustive"}
    for engine in "random", "explicit":
        result = check("cookie-monster-solitaire", properties=["always-ends"], engine=engine)
        assert result.properties[0].witness.cycle_from is not None


@pytest.mark.slow
def test_as_written_leaves_out_the_repairs(cardproof):
    result = cardproof("check", "memory-loss", "--as-written", "--engine", "random", "--players", 6, "--json")
    assert (result.json["readings"]["stalemate"], verdicts(result)["no-deadlock"]) == ("as-written", "violated")


@pytest.mark.parametrize(("budget", "amount", "words"), [("seconds", 0.2, "time ran out"), ("memory", 4, "memory ran")])
def test_a_budget_that_runs_out_is_unknown(cardproof, rules, budget, amount, words):
    options = ["--engine", "explicit", "--ranks", 13, "--property", "can-finish", f"--{budget}", amount, "--json"]
    result = cardproof("check", rules, *options)
    assert (result.code, verdicts(result)) == (3, {"can-finish": "unknown"})
    assert words in result.json["properties"][0]["scope"] and " states " in result.json["properties"][0]["scope"]


def test_junit_is_read_back(cardproof, rules):
    result = cardproof("check", rules, "--engine", "random", "--format", "junit", "--out", "rules.xml")
    assert result.code == 1 and "hands-stay-small is violated" in result.out
    (suite,) = JUnitXml.fromfile("rules.xml")
    failed = [case for case in suite if not case.is_passed]
    assert (suite.name, suite.tests, suite.failures, [case.name for case in failed]) == (
        "shed",
        8,
        1,
        ["hands-stay-small"],
    )
    assert isinstance(failed[0].result[0], Failure) and "1. play K" in failed[0].result[0].text


def test_sarif_is_read_back(cardproof, rules):
    (run,) = Sarif.model_validate_json(cardproof("check", rules, "--engine", "random", "--format", "sarif").out).runs
    error, warning = run.results
    where = error.locations[0].physical_location
    assert (error.rule_id, error.level, warning.rule_id) == ("shed/hands-stay-small", "error", "shed/idle")
    assert (where.artifact_location.uri, where.region.start_line) == ("rules.py", line_of(rules, "def hands_stay") - 1)


def test_the_pytest_helper_makes_a_test_of_each_claim(rules):
    source = "from cardproof.verify import claim_tests\ntest_rules = claim_tests('rules.py', engine='random')\n"
    rules.with_name("test_mine.py").write_text(source)
    done = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=rules.parent, capture_output=True, text=True)
    assert "1 failed, 7 passed, 1 warning" in done.stdout
    assert "test_rules[hands-stay-small]" in done.stdout and "1. play K" in done.stdout


@pytest.mark.slow
def test_a_game_is_a_hypothesis_state_machine(rules):
    quick = settings(max_examples=20, stateful_step_count=15)
    run_state_machine_as_test(state_machine("memory-loss", size=2), settings=quick)
    with pytest.raises(AssertionError, match="hands-stay-small is violated"):
        run_state_machine_as_test(state_machine(rules, ranks="2JQK", suits=2), settings=quick)


@pytest.mark.slow
def test_a_small_deck_does_not_overrule_the_full_one(tmp_path):
    claim = "\n@game.always()\ndef plenty(): return stock.size > 20\n"
    (result,) = check(edited(tmp_path, "shed", more=claim), properties=["plenty"], work=0.1).properties
    assert result.verdict == "tested" and "it fails on a small deck" in result.scope
