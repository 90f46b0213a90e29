"""Results about rules, for people to read."""

from collections import Counter
from collections.abc import Iterator

from rich.console import group

from ...models.ir.nodes import Origin
from ...verify import Check, Exploration, Verification
from ...verify.check.properties import VACUOUS
from .. import phrases
from .proofs import failed_inductions
from .prose import BAD, GOOD, OPEN, Paragraph, counted
from .witness import witness_lines

_VERDICT_STYLES = {"proved": GOOD, "exhaustive": "green", "tested": "cyan", "unknown": OPEN, "violated": BAD}
# By whether a player can force a win as they see the game, and with every card showing.
_FORCING: dict[tuple[bool | None, bool | None], str] = {
    (True, True): "can force a win",
    (None, True): "could force a win with every card showing; without that, it is unknown",
    (None, None): "may be able to force a win, which is unknown",
}


def rule_lines(origin: Origin, indent: str = "    ") -> Iterator[Paragraph]:
    yield Paragraph(label=f"{indent}{origin.name}, {phrases.place_of(origin)}")
    if origin.text:
        yield Paragraph(origin.text, indent + "  ")


@group()
def check(check: Check) -> Iterator[Paragraph]:
    readings = phrases.readings_in_words(check.variant.changed_readings)
    yield Paragraph(f"{check.variant.book.origin.text}, under {readings}", style="bold")
    scope_before = ""
    for result in check.properties:
        vacuous = f"  (vacuous: {VACUOUS})" * result.vacuous
        yield Paragraph(result.name + vacuous, f"{result.verdict:<11}", label_style=_VERDICT_STYLES[result.verdict])
        yield Paragraph("the same scope" if result.scope == scope_before else result.scope, " " * 13, "dim")
        scope_before = result.scope
    for result in check.properties:
        if result.verdict == "violated":
            yield Paragraph()
            yield Paragraph(f"{result.name} is violated", style=BAD)
            fault = result.witness.run.final.fault if result.witness and result.witness.run else None
            for origin in fault.rules if fault else [result.origin]:
                yield from rule_lines(origin, "  ")
            yield from witness_lines(result.witness, "  ") if result.witness else ()
    yield from failed_inductions(check.properties)
    yield Paragraph()
    for origin in check.never_fired:
        yield Paragraph(f"Never fired: {origin.name}, {phrases.place_of(origin)}", style="yellow")
    if missed := [origin.name for origin in check.missed_by_search if origin not in check.never_fired]:
        yield Paragraph(f"The exhaustive searches do not fire: {', '.join(missed)}.", style="yellow")
    tally = ", ".join(f"{n} {verdict}" for verdict, n in Counter(map(phrases.verdict_of, check.properties)).items())
    if check.verdict == "holds":
        yield Paragraph(f"Nothing is violated: {tally}.", style=GOOD)
    else:
        opening = "Violated" if check.verdict == "violated" else f"Not all are at least {check.required}"
        yield Paragraph(f"{opening}: {tally}.", style=BAD if check.verdict == "violated" else OPEN)
        yield Paragraph(label=f"To repeat this: {check.command}")


@group()
def exploration(found: Exploration) -> Iterator[Paragraph]:
    variant, readings = found.variant, phrases.readings_in_words(found.variant.changed_readings)
    deals = "one deal" if found.deal else "every deal and every order of the stock"
    yield Paragraph(f"{variant.book.origin.text}: {deals} of {variant.setup}, under {readings}", style="bold")
    alike = ", counting as one those that differ only in suits" * found.up_to_suits
    rows = {
        "positions": f"{'' if found.counted_all else 'at least '}{found.positions:,}{alike}",
        "states": f"{found.states:,}, with those mid-move, to {counted(found.depth, 'step')} deep",
        "winnable": {True: "yes", False: "no", None: "unknown"}[found.winnable],
    }
    for name, count, meaning in (
        ("deadlocks", found.deadlocks, "where all can only pass"),
        ("traps", found.traps, "where play goes on but cannot end"),
        ("cycles", found.cycles, "that play can come back to"),
    ):
        if count is not None:
            rows[name] = f"{counted(count, 'position')} {meaning}"
    if found.can_force_win and found.can_force_win_seeing_all:
        answers = enumerate(zip(found.can_force_win, found.can_force_win_seeing_all, strict=True), 1)
        said = [f"player {player} {_FORCING[answer]}" for player, answer in answers if answer in _FORCING]
        rows["forced win"] = "; ".join(said) or "nobody can force a win"
    for name, words in rows.items():
        yield Paragraph(words, f"  {name:<10} ")
    if not found.complete:
        what = "Deadlocks and traps are unknown" if found.counted_all else "The rest is unknown"
        yield Paragraph(f"{what}: the search met its --{found.stopped_by}.", style=OPEN)


@group()
def verification(result: Verification) -> Iterator[Paragraph]:
    if result.witness is None or not result.valid:
        yield Paragraph(f"Not valid as a witness of `{result.claim}`: {result.reason}", style=BAD)
        return
    yield from witness_lines(result.witness, "")
    yield Paragraph("Valid." if result.witness.run else f"Valid: {result.claim}.", style=GOOD)
