"""From a confirmed witness to a finding: its kind, the rule at fault, and the fewest rules that take part."""

from ...models.interpreter.machine import machine_of
from ...models.interpreter.observations import outcome_of
from ...models.ir.nodes import Origin
from ...models.ir.rules import Rule
from ...solvers.goals import CARDS_CONSERVED
from ..witness.witness import Witness
from .findings import Finding, Kind
from .obstacles import Obstacle, obstacles_in
from .shut_outs import cause_of


def finding_of(witness: Witness, blamed: str = "play") -> Finding:
    """A deadlock or a trap has no single rule at fault, so its subject is `blamed`, usually an open point."""
    book, run = witness.variant.book, witness.run
    assert run
    kind: Kind
    rules: tuple[Origin, ...]
    obstacles: tuple[Obstacle, ...] = ()
    if witness.shows == "violates":
        breaker = _breaker(witness)
        claims = [claim.origin for claim in book.claims if claim.name == witness.name]
        kind, subject, rules = "contradiction", witness.name, (*claims, breaker)
        summary = f"`{breaker.name}` breaks the claim `{witness.name}`."
    elif witness.shows in ("gap", "contradiction"):
        assert run.final.fault
        kind, rules = run.final.fault.kind, run.final.fault.rules
        subject, message = rules[0].name, run.final.fault.message
        summary = f"No rule covers this case of `{subject}`: {message}." if kind == "gap" else f"{message}."
    elif witness.shows == "shut-out":
        ending = run.last_firings[-1].rule.origin
        kind, subject, cause = "shut-out", ending.name, cause_of(run)
        rules, how = (cause.rule, ending), f"`{cause.rule.name}` leaves it {outcome_of(run.final)}"
        if cause.stock is not None:
            rules = (cause.rule, book.dealing.origin, ending)
            how = (
                f"with {witness.variant.players} players the deal leaves a stock of only {cause.stock}, and it runs out"
            )
        summary = f"The game can end before every player has had a turn: {how}."
    elif witness.shows == "rule-order":
        assert witness.conflict
        kind, subject, rules = (
            "rule-order",
            witness.name,
            (witness.conflict.first.origin, witness.conflict.second.origin),
        )
        summary = f"{_names(rules)} can be due together, and nothing says which comes first, though it matters."
    elif witness.shows == "unmet":
        kind, subject = "contradiction", witness.name
        rules = tuple(claim.origin for claim in book.eventualities if claim.name == subject)
        summary = f"The claim `{subject}` is refuted: it need never come about."
    elif witness.shows == "endless":
        cycle = run.steps[witness.cycle_from :]
        kind, rules = "endless", _in_file_order(witness, {step.firings[0].rule for step in cycle})
        subject, summary = rules[0].name, f"Players can go round in a circle for ever, with {_names(rules)}."
    else:
        closed = witness.closed
        assert closed
        playable = {step.firings[0].rule for state in closed.core for step, _ in closed.moves[state]}
        rules = _in_file_order(witness, playable)
        kind, subject = "deadlock" if witness.shows == "deadlock" else "trap", blamed
        if kind == "trap":
            summary = f"Play can go on for ever, with {_names(rules)}, and no ending can be reached."
        else:
            summary = f"The game is not over, and {'all that anyone can do is pass' if rules else 'there is no move'}."
        obstacles = obstacles_in([closed.states[state] for state in closed.core], playable)
        rules = (*rules, *_bans_in_force(witness)) or tuple(each.rule for each in obstacles) or (book.origin,)
    players = (witness.variant.players,)
    return Finding(
        book.name, kind, subject, summary, tuple(dict.fromkeys(rules)), witness, players, obstacles=obstacles
    )


def _names(rules: tuple[Origin, ...]) -> str:
    return " and ".join(f"`{rule.name}`" for rule in rules)


def _in_file_order(witness: Witness, rules: set[Rule]) -> tuple[Origin, ...]:
    return tuple(rule.origin for rule in witness.variant.book.rules if rule in rules)


def _bans_in_force(witness: Witness) -> list[Origin]:
    assert witness.run
    book = witness.variant.book
    bans = [claim for claim in book.claims if claim.kind == "applies"]
    return [ban.origin for ban in bans if machine_of(book).judge(ban, witness.run.final)]


def _breaker(witness: Witness) -> Origin:
    """The rule whose step made the claim false. For a claim judged only at rest, the last `may` that was played."""
    book, run = witness.variant.book, witness.run
    assert run
    claim = next((claim for claim in book.claims if claim.name == witness.name), None)
    if claim and claim.at_rest:
        free = [step.firings[0].rule.origin for step in run.steps if step.firings[0].rule.kind == "may"]
        return free[-1] if free else book.dealing.origin
    for firing in run.last_firings:
        lost = witness.name == CARDS_CONSERVED and not firing.state.conserves_cards
        if lost or (claim and machine_of(book).judge(claim, firing.state) is False):
            return firing.rule.origin
    return book.dealing.origin
