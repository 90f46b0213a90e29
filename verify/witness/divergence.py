"""Finds where a play diverges under another reading: a move becomes illegal, or the outcome differs."""

from ...models import Deal, IllegalMove, InputError, Variant
from ...models.interpreter.machine import machine_of
from ...models.interpreter.observations import outcome_of
from ...models.interpreter.state import State
from ...solvers.trace import ReplayedTrace, Trace


def _refuted(run: ReplayedTrace) -> str:
    book = run.dealt.variant.book
    claims = [claim for claim in book.claims if claim.kind == "always"]
    broken = (c.name for c in claims for state in run.last_states if machine_of(book).judge(c, state) is False)
    return next(broken, "")


def _status(run: ReplayedTrace) -> tuple[object, ...]:
    final = run.final
    return final.fault is not None, final.over, final.winners, final.over and final.scores, bool(_refuted(run))


def _status_in_words(run: ReplayedTrace) -> str:
    refuted = _refuted(run)
    return " and ".join(filter(None, [outcome_of(run.final), refuted and f"`{refuted}` is violated"])) or "play goes on"


def _deal_of(dealt: State) -> Deal:
    names = dealt.variant.deal_from(dealt.variant.deck).zones
    return Deal({name: dealt.zone(name) for name in names})


def first_divergence(run: ReplayedTrace, rival: Variant) -> tuple[int, str] | None:
    """After how many steps the play first differs under `rival`, and how."""
    mine = run.dealt.variant.readings
    point = next((point for point, reading in rival.readings.items() if reading != mine[point]), None)
    if point is None:
        return None
    one, other = f"{point}={mine[point]}", f"{point}={rival.readings[point]}"
    try:
        theirs = Trace(rival, _deal_of(run.dealt)).run()
    except InputError:
        return 0, f"this is a deal under {one}, and not under {other}"
    for done in range(len(run.steps) + 1):
        if done:
            try:
                theirs = theirs.then([run.moves[done - 1]])
            except IllegalMove:
                return done, f"`{run.moves[done - 1]}` is legal under {one}, and not under {other}"
        ours = run.cut(done)
        if _status(ours) != _status(theirs):
            return done, f"under {one}, {_status_in_words(ours)}; under {other}, {_status_in_words(theirs)}"
    return None


def describe_divergence(run: ReplayedTrace, rival: Variant) -> str | None:
    """How the readings differ, in words, if they first do so at the run's last step."""
    divergence = first_divergence(run, rival)
    return divergence[1] if divergence and divergence[0] == len(run.steps) else None
