"""Plays the shipped solitaires at random, for tests that need positions and lines."""

import random

from cardproof.models import games, load_game, numbered_deal, start
from cardproof.models.interpreter.steps import legal_steps
from cardproof.models.replay import replay_from

SOLITAIRES = [game.name for game in games() if "solitaires" in game.book.origin.file.replace("\\", "/").split("/")]


def played(game, moves, number=1, readings=None):
    """The replay of a line that goes to the foundations when it can, and never resigns."""
    variant = load_game(game).variant(readings)
    first = state = start(variant, numbered_deal(number, game=variant))
    rng, line = random.Random(number), []
    while len(line) < moves and (steps := [step for step in legal_steps(state) if step.move.verb != "resign"]):
        step = rng.choice([step for step in steps if step.move.verb == "home"] or steps)
        state = step.state
        line.append(step.move)
    return replay_from(first, line)
