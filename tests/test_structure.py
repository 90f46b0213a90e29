"""What import-linter cannot see: a game tested by its name, and one type name for two things."""

import ast
import tomllib
from collections import Counter
from fnmatch import fnmatch
from pathlib import Path

from cardproof.models import games

ROOT = Path(__file__).parent.parent
FILES = [path for layer in ("models", "solvers", "verify", "reports", "cli") for path in (ROOT / layer).rglob("*.py")]
MODULES = {
    ".".join(["cardproof", *path.relative_to(ROOT).with_suffix("").parts]).removesuffix(".__init__"): ast.parse(
        path.read_bytes()
    )
    for path in FILES
}


def knows_a_game(tree):
    """A game's name may be a default value, and nothing more."""
    names = {"SOLITAIRE", *(game.name for game in games())}
    tests = [node for node in ast.walk(tree) if isinstance(node, ast.Compare | ast.MatchValue | ast.Dict)]
    tested = {getattr(part, "id", None) or getattr(part, "value", None) for node in tests for part in ast.walk(node)}
    return bool(tested & names) or any(getattr(node, "name", "") == "Position" for node in ast.walk(tree))


def test_only_the_dispatch_modules_know_a_game():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
    (allowed,) = (contract["allowed_importers"] for contract in contracts if contract["type"] == "protected")
    knowing = [name for name, tree in MODULES.items() if knows_a_game(tree) and ".games." not in name]
    assert "cardproof.models.dispatch" in knowing
    assert [name for name in knowing if not any(fnmatch(name, pattern) for pattern in allowed)] == []


def test_a_class_name_means_one_thing():
    classes = Counter(node.name for tree in MODULES.values() for node in tree.body if isinstance(node, ast.ClassDef))
    # Both are public: a real card, and the language's symbolic one.
    assert [name for name, count in classes.items() if count > 1] == ["Card"]
