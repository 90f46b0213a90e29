"""The words of the rules language, found by introspection, and those that a rules file uses."""

import ast
import inspect
import re
import sys
from contextlib import ExitStack, contextmanager
from functools import cached_property
from unittest.mock import patch

from .adapter import language

# What programs use of a game, and rules do not; and the operators that only give advice.
_NOT_FOR_RULES = {"Game.book", "Game.variant", "Game.open_points", "Game.name", "Game.title", "Game.players"}
_NOT_FOR_RULES |= {"Value.__eq__", "Group.__iter__"}
_NOT_OPERATORS = {"__init__", "__setattr__", "__getattr__", "__repr__"}


def _function_of(member):
    return (
        member.fget if isinstance(member, property) else member.func if isinstance(member, cached_property) else member
    )


def _members():
    """Each method, property and operator of each class that the language exports, or that one holds or returns."""
    modules = [module for name, module in sys.modules.items() if name.startswith(f"{language.__name__}.")]
    known = {name: each for module in modules for name, each in vars(module).items() if inspect.isclass(each)}
    pending, seen = [known[name] for name in [*language.__all__, "Pruning"] if name in known], set()
    while pending:
        for owner in (each for each in pending.pop().__mro__ if each not in seen):
            seen.add(owner)
            for name, member in vars(owner).items() if owner.__module__.startswith(language.__name__) else ():
                function, word = _function_of(member), f"{owner.__name__}.{name}"
                public = re.fullmatch(r"__\w+__|[a-z]\w*", name) and word not in _NOT_FOR_RULES
                if public and inspect.isfunction(function) and function.__code__.co_filename.endswith(".py"):
                    returned = str(function.__annotations__.get("return"))
                    if returned != "NoReturn" and name not in _NOT_OPERATORS:
                        pending += [known[returned]] if returned in known else []
                        yield word, owner, name, member


def _options(function):
    parameters = inspect.signature(function).parameters.values()
    return [each.name for each in parameters if each.kind is each.KEYWORD_ONLY]


def words():
    """Such as `either`, `Cards.where`, `Number.__mod__`, `Pieces.pile(bottom_first=)` and `game.deck`."""
    found = {*language.__all__, *(f"Game({option}=)" for option in _options(language.Game))}
    for word, _, _, member in _members():
        found |= {word, *(f"{word}({option}=)" for option in _options(_function_of(member)))}
    attributes = {
        name for name in vars(language.Game("any")) if name[0] != "_" and f"Game.{name}" not in _NOT_FOR_RULES
    }
    return found | {f"game.{name}" for name in attributes}


def written_in(source):
    """The words that can be told from the text alone."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Name | ast.Attribute):
            yield ast.unparse(node) if isinstance(node, ast.Name) or isinstance(node.value, ast.Name) else node.attr
        elif isinstance(node, ast.Call) and getattr(node.func, "id", None) == "Game":
            yield from (f"Game({keyword.arg}=)" for keyword in node.keywords)


@contextmanager
def recording(path):
    """Gives a set, which gains each member and option that the rules file at that path uses itself."""
    used = set()

    def recorder(word, function):
        def record(*arguments, **options):
            if sys._getframe(1).f_code.co_filename == str(path):
                used.update([word], (f"{word}({option}=)" for option in options))
            return function(*arguments, **options)

        # The language finds the line of the rules file by passing over its own frames.
        record.__code__ = record.__code__.replace(co_filename=function.__code__.co_filename)
        return record

    with ExitStack() as patches:
        for word, owner, name, member in list(_members()):
            recorded = recorder(word, _function_of(member))
            patches.enter_context(patch.object(owner, name, recorded if callable(member) else property(recorded)))
        yield used
