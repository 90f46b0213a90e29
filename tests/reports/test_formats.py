"""SARIF and GraphML, held to their specifications and to what GitHub requires; and what shells and Windows need."""

import errno
import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from sarif_pydantic import Sarif

from cardproof.cli import output

from ..rules_files import edited, line_of

BRACES = '''

@game.never()
def kings_stay():
    """A {0} king is [never] played."""
    return ~played.of_rank(KING).empty
'''


def run_in(text):
    Sarif.model_validate_json(text)
    return json.loads(text)["runs"][0]


def test_sarif_has_what_github_requires(cardproof, tmp_path, monkeypatch):
    for folder in ".git", "games":
        (tmp_path / folder).mkdir()
    path = edited(tmp_path / "games", "shed", more=BRACES)
    monkeypatch.chdir(tmp_path / "games")
    run = run_in(cardproof("check", "rules.py", "--engine=random", "--work=0.01", "--format=sarif").out)
    (result,), rules = run["results"], {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
    assert all(rule[key]["text"] for rule in rules.values() for key in ("shortDescription", "fullDescription", "help"))
    assert rules[result["ruleId"]]["shortDescription"]["text"].startswith("kings-stay is violated")
    assert r"A {{0}} king is \[never\] played." in rules[result["ruleId"]]["fullDescription"]["text"]
    where, line = result["locations"][0]["physicalLocation"], line_of(path, "@game.never()")
    assert where["artifactLocation"]["uri"] == "games/rules.py" and "baselineState" not in result
    assert where["region"] == {"startLine": line, "startColumn": 1, "endLine": line, "endColumn": 14}


@pytest.mark.parametrize("command", ["check", "audit"])
def test_rules_that_do_not_load_still_give_a_sarif_file(cardproof, tmp_path, command):
    path = edited(tmp_path, "shed", ("due.add(-1)", "due.ad(-1)"))
    outcome = cardproof(command, path, "--out", "rules.sarif")
    run = run_in((tmp_path / "rules.sarif").read_text())
    assert (outcome.code, outcome.out, run["invocations"]) == (2, "", [{"executionSuccessful": False}])
    assert run["results"][0]["locations"][0]["physicalLocation"]["region"]["startLine"] == line_of(path, "due.ad(")


def test_each_graphml_edge_has_its_own_id(cardproof, tmp_path):
    cardproof("explore", "kuhn-poker", "--graph", "all.graphml")
    elements = ElementTree.parse(tmp_path / "all.graphml").iter()
    ids = [each.get("id") for each in elements if each.tag.endswith(("}edge", "}node"))]
    assert len(set(ids)) == len(ids) > 50


def test_the_shell_can_complete_a_command():
    asked = {"_CARDPROOF_COMPLETE": "complete_bash", "COMP_WORDS": "cardproof audit --fail", "COMP_CWORD": "2"}
    assert subprocess.check_output("cardproof", env=os.environ | asked, text=True).split() == ["--fail-on"]


@pytest.mark.parametrize(("platform", "is_closed"), [("win32", True), ("linux", False)])
def test_on_windows_a_closed_pipe_is_an_invalid_argument(monkeypatch, platform, is_closed):
    monkeypatch.setattr(sys, "platform", platform)
    assert output.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument")) == is_closed
