"""`verify`: replays a witness with the interpreter alone, and says whether it shows what it claims to."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ...models import Deal, IllegalMove, InputError, RulesError, State
from ...models.catalog import GameLike
from ...models.formats.documents import json_document
from ...models.formats.files import read_text, source_name
from ...models.formats.locations import Location, clipped
from ...models.formats.move_text import read_moves
from ...models.formats.versions import check_version
from ...models.results import Result
from ...solvers.budget import Budget
from ...solvers.goals import Goal
from ...solvers.trace import Trace
from ..cookie_monster.certificate import MAX_BYTES, Certificate, is_certificate
from ..cookie_monster.judge import judge
from .dead_rules import is_proved_dead
from .divergence import describe_divergence
from .examples import what_is_wrong
from .file_format import end_of, read_witness, shows_json
from .forced_wins import is_forced_win
from .witness import MOST_STATES_CHECKED, Witness

_WORK_TO_PROVE_AGAIN = 1_000_000_000


@dataclass(frozen=True)
class Verification(Result, shown="valid claim reason"):
    """`claim` is what the witness shows, or what it says that it does. `reason` is why it is not valid."""

    valid: bool
    claim: str
    reason: str | None
    witness: Witness | None
    """None for a certificate, which has the next two instead, as far as it could be read."""
    certificate: Certificate | None = None
    deal: Deal | None = None


def verify(witness: Mapping[str, object] | str | os.PathLike[str], *, game: GameLike | None = None) -> Verification:
    """Checks a witness or a certificate, as its JSON object or a file. `game` stands in for a witness's rules."""
    if isinstance(witness, Mapping):
        document, source = dict(witness), "the witness"
        check_version(document.get("format", 1), Location(source))
    else:
        source = source_name(witness)
        found = json_document(read_text(witness, MAX_BYTES), source)
        if not isinstance(found, dict):
            raise Location(source).error("a witness is a JSON object, such as a `witness` of `check --json`")
        document = found
    if is_certificate(document):
        if game is not None:
            raise InputError("a certificate is about the standard solitaire, so no other game can stand in")
        deal, certificate, flaw = judge(document)
        claim = certificate.claim if certificate else "a certificate"
        return Verification(flaw is None, claim, flaw, None, certificate, deal)
    stepless, steps = read_witness(document, source, game)
    stated = f"{stepless.shows} {stepless.name}".strip()
    try:
        whole = replace(stepless, steps=read_moves(stepless.variant.book, steps, source))
        reason = _illegal(whole)
        if reason is None:
            shown = next((each for each in _under_each_name(whole) if shows_its_claim(each)), None)
            whole = shown or whole
            reason = _misstated(whole, document) if shown else "the rules allow it, but it does not show that"
    except RulesError:
        raise
    except InputError as error:
        return Verification(False, stated, str(error), replace(stepless, deal=None))
    if reason:
        return Verification(False, stated, reason, replace(stepless, deal=None))
    return Verification(True, whole.claim, None, whole)


def _illegal(witness: Witness) -> str | None:
    if witness.deal is None:
        return "it has steps but no deal" if witness.steps else None
    if witness.shows in ("impossible-setup", "bad-example", "dead-rule"):
        return "a witness of that kind has no deal"
    fitted = witness.variant.fitted_to(witness.deal)
    if (fitted.deck, fitted.size) != (witness.variant.deck, witness.variant.size):
        return f"its deal is one of {fitted.setup}, not of {witness.variant.setup}"
    run = Trace(witness.variant, witness.deal).run()
    for number, move in enumerate(witness.steps, 1):
        try:
            run = run.then([move])
        except IllegalMove as error:
            return f"step {number} is illegal: {error}"
    return None


def _under_each_name(witness: Witness) -> Iterator[Witness]:
    """The witness, then one for each ruling that it may mean: a stored one may call `locked (open)` just `locked`."""
    yield witness
    if witness.shows == "contradiction":
        rulings = (claim.name for claim in witness.variant.book.claims if claim.kind == "applies")
        yield from (replace(witness, name=name) for name in rulings if name.startswith(f"{witness.name} ("))


def _misstated(witness: Witness, document: Mapping[str, Any]) -> str | None:
    """Why a detail that the file records, such as the final cards, is wrong. Each such detail is optional."""
    end, stated, true = document.get("end"), document["shows"], shows_json(witness)
    if end is not None and (witness.run is None or end != end_of(witness.run.final)):
        return "its steps are legal, but do not lead to the cards that it records at its end"
    if witness.rival and witness.shows != "ambiguity":
        return 'only an ambiguity has a "rival"'
    for key in "closed_states", "cycle_from":
        if (number := stated.get(key)) is not None and (type(number) is not int or number != true.get(key)):
            return f'its "{key}" is {clipped(repr(number))}, and should be {true.get(key, "left out")}'
    if stated.get("words") not in (None, *_wordings(witness)):
        return f'its "words" are not what it shows, which is: {witness.claim}'
    return None


def _wordings(witness: Witness) -> list[str]:
    """The texts accepted as its claim. A stored witness may lack the set-up, or the bracket after a ruling's name."""
    claim = witness.claim
    return [claim, claim.removesuffix(f" with {witness.scope}"), re.sub(r"(`[^`]*?) \([^`]*\)`", r"\1`", claim)]


def shows_its_claim(witness: Witness, most_states: int = MOST_STATES_CHECKED) -> bool:
    """Whether the witness shows what it says. Its steps must already be known to be legal."""
    variant, book = witness.variant, witness.variant.book
    match witness.shows:
        case "impossible-setup":
            mentioned = variant.players in (*book.players, *book.players_mentioned)
            allowed = mentioned or (book.no_player_limit and variant.players > max(book.players))
            return allowed and not variant.can_be_dealt
        case "bad-example":
            return any(e.origin.name == witness.name and what_is_wrong(e, variant) for e in book.examples)
        case "dead-rule":
            return is_proved_dead(witness.name, [variant], Budget().allowing(_WORK_TO_PROVE_AGAIN))
        case "lost-win":
            run = witness.run
            return bool(run and run.final.winners and _is_lost_by_pruning(run.state_after(0), witness.name))
        case "forced-win":
            return is_forced_win(witness.run, witness.deal, witness.name)
        case "ambiguity":
            rival, run = variant.with_readings(witness.rival), witness.run
            return list(witness.rival) == [witness.name] and bool(run and describe_divergence(run, rival))
        case kind:
            return witness.run is not None and Goal(kind, witness.name).shown_by(witness.run, most_states)


def _is_lost_by_pruning(first: State, name: str) -> bool:
    """This repeats the solver's search, since the claim is about that."""
    from ...solvers.solitaire.game import check_solvable
    from ...solvers.solitaire.lost_wins import PruningTest

    check_solvable(first.variant)
    return not first.over and PruningTest(first.variant, Budget()).loses(first, name)
