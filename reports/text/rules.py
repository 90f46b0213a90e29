"""Results about rules, for people to read."""

from collections import Counter
from collections.abc import Iterator

from rich.console import group

from ...models.ir.nodes import Origin
from ...verify import Audit, Check, Exploration, Finding, Verification
from ...verify.audit.findings import GameAudit
from ...verify.check.evidence import ran_out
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


def _rule(origin: Origin, indent: str = "    ") -> Iterator[Paragraph]:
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
                yield from _rule(origin, "  ")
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


@group()
def audit(result: Audit) -> Iterator[Paragraph]:
    for game in result.games:
        heading = f"{game.variant.book.origin.text}: {counted(len(game.findings), 'finding')}"
        yield Paragraph(heading, style="bold underline")
        for finding in filter(result.is_new, game.findings):
            yield Paragraph()
            yield from _finding(finding, "new " * (result.baseline is not None))
        yield Paragraph()
        yield from _closing(game)
        yield Paragraph()
    for id, summary in result.fixed.items():
        yield Paragraph(f"{id}: {summary}", "fixed ", label_style=GOOD)
    kinds = ", ".join(f"{count} {kind}" for kind, count in Counter(finding.kind for finding in result.new).items())
    if result.baseline is not None:
        known = len(result.findings) - len(result.new)
        counts = f"{len(result.new)} new, {len(result.fixed)} fixed, {known} as before"
        yield Paragraph(f"Against the baseline: {counts}.", style=BAD if result.new else GOOD)
    elif result.new:
        yield Paragraph(f"{counted(len(result.new), 'finding')}: {kinds}.", style=BAD)
    else:
        yield Paragraph("Nothing was found in what was searched.", style=GOOD if result.complete else OPEN)
    if result.new:
        yield Paragraph(label=f"To repeat this: {result.command}")


def _finding(finding: Finding, mark: str) -> Iterator[Paragraph]:
    yield Paragraph(finding.summary, f"{mark}{finding.kind}: ", "bold", OPEN if finding.kind == "ambiguity" else BAD)
    yield Paragraph(finding.id, "  id      ")
    needs = f", under {phrases.readings_in_words(finding.readings)}" if finding.readings else ""
    small = "; only on a small deck" * finding.small_deck_only
    yield Paragraph(f"{phrases.players_in_words(finding)}{needs}{small}", "  seen    ")
    if often := phrases.how_often(finding):
        yield Paragraph(often, "  strikes ")
    for comparison in finding.comparisons:
        yield Paragraph(f"`{comparison.reading}` {phrases.effect_of(comparison)}", "  matters ")
    if finding.repair:
        yield Paragraph(phrases.repair_in_words(finding.repair), "  repair  ", "green")
    for origin in finding.rules:
        yield from _rule(origin)
    yield from witness_lines(finding.witness, whole=False)


def _closing(game: GameAudit) -> Iterator[Paragraph]:
    for repair, ids in game.needed_repairs.items():
        if ids:
            yield Paragraph(f"{repair}; without it: {', '.join(ids)}", "The standard game needs ", label_style="")
        else:
            yield Paragraph(f"No fault was found that needs the standard game's repair {repair}.")
    for line in (*game.searched, *map(phrases.likeness_of, game.alike)):
        yield Paragraph(line, "searched  ", "dim")
    if not game.complete:
        cause = ran_out(game.cut_short).capitalize()
        yield Paragraph(f"{cause} before the audit was done, so there may be more.", style=OPEN)
