"""The wording of an audit's findings, which its text and its page share."""

from collections.abc import Sequence

from ..verify.audit.findings import Comparison, Finding, Kind
from ..verify.audit.obstacles import Obstacle
from ..verify.setups import span
from .phrases import percent, readings_in_words, share_in_words, short_place

KINDS: dict[Kind, str] = {
    "contradiction": "The rules demand what they forbid, or play refutes what they claim.",
    "gap": "Play reaches a case that no rule covers.",
    "deadlock": "The game is not over, and all that anyone can do is pass.",
    "trap": "Play goes on, and can never reach an ending.",
    "impossible-setup": "The deal needs more cards than there are.",
    "forced-win": "In most deals one seat can win whatever the others do, without a look at hidden cards.",
    "rule-order": "Two rules are due together, their order changes the result, and nothing says which is first.",
    "bad-example": "The rules or the deck refute a worked example.",
    "shut-out": "The game can end before someone has had a turn.",
    "endless": "Players can choose to go round in a circle for ever.",
    "dead-rule": "A rule can never apply.",
    "ambiguity": "Two readings of an open point, which the rules file declares, lead to different play.",
}


def headline(entry: Sequence[Finding]) -> str:
    """One cause in a line or two: what goes wrong, under which readings, and how often."""
    first = entry[0]
    notes = [f"under {readings_in_words(first.readings)}"] * bool(first.readings)
    if first.strikes:
        unit = "deals" if first.kind == "forced-win" else "games"
        notes.append(f"{percent(first.frequency, 0)} of {unit}" if first.frequency else "rare")
    notes += ["only on a small deck"] * first.small_deck_only + [f"and {len(entry) - 1} more"] * (len(entry) > 1)
    return f"{first.kind}: {first.summary}" + f" ({'; '.join(notes)})" * bool(notes)


def where_seen(finding: Finding) -> str:
    players = f"{span(finding.players)} player{'s' * (finding.players != (1,))}"
    needs = f", under {readings_in_words(finding.readings)}" if finding.readings else ""
    return f"{players}{needs}{'; only on a small deck' * finding.small_deck_only}"


def obstacle_in_words(obstacle: Obstacle, finding: Finding) -> str:
    everyone = len(obstacle.players) == finding.witness.variant.players
    who = "" if everyone else f" for player{'s' * (len(obstacle.players) > 1)} {span(obstacle.players)}"
    cards = f" with {obstacle.argument} = {' '.join(obstacle.cards)}" * bool(obstacle.cards)
    if (failed := obstacle.requirement) is None:
        reason = f"there is nothing to choose as `{obstacle.argument}`"
    elif obstacle.is_ban:
        reason = f"`{failed.name}` ({short_place(failed)}) forbids it{cards}"
    else:
        condition = f"`{failed.text}`" if failed.text else "its requirement"
        reason = f"{condition} ({short_place(failed)}) is false{cards}"
    return f"no `{obstacle.rule.name}`{who}: {reason}"


def remedy(finding: Finding, *, checked: bool = True) -> str:
    """Empty if none is known."""
    if finding.kind == "rule-order":
        names = ", ".join(rule.name.replace("-", "_") for rule in finding.rules)
        return f"Say which comes first. To keep the present order, declare `game.in_order({names})`."
    if (repair := finding.repair) is None:
        return ""
    return f"`{repair.point}={repair.reading}`: {repair.meaning}.{f' Checked: {repair.checked}.' * checked}"


def how_often(finding: Finding) -> str:
    """How often random games meet the fault, and any bots' games. Empty if none were counted."""
    if not (skilled := finding.skilled):
        return _how_often_at_random(finding)
    by_bots = f"{share_in_words(skilled.share)} of {skilled.share.of:,} games by {', '.join(skilled.bots)}"
    return f"{_how_often_at_random(finding)}; {by_bots} with {skilled.setup.setup}"


def _how_often_at_random(finding: Finding) -> str:
    """How often fair random games meet the fault, in words. Empty if none were counted."""
    if not finding.strikes:
        return ""
    (rarest, low), (commonest, high) = (pick(finding.strikes, key=lambda each: each[1].value) for pick in (min, max))
    if not high.count:
        games = sum(share.of for _, share in finding.strikes)
        return f"in none of {games:,} fair random games; steered play reaches it"
    sampled = "sampled deals" if finding.kind == "forced-win" else "fair random games"
    most = f"{share_in_words(high)} of {sampled} with {commonest.setup}"
    return most if low.value == high.value else f"{most}; down to {percent(low.value)} with {rarest.setup}"


def effect_of(comparison: Comparison) -> str:
    """How much a reading matters."""
    before, after = comparison.under_standard, comparison.under_reading
    assert before and after and comparison.touched
    parts = [f"parts from `{comparison.standard}` in {share_in_words(comparison.touched)} of games"]
    if before.mean_turns is not None and after.mean_turns is not None:
        parts.append(f"mean length {before.mean_turns:.1f} to {after.mean_turns:.1f} turns")
    wins = (" / ".join(percent(share.value) for share in results.wins_by_seat) for results in (before, after))
    parts.append(f"wins by seat {' to '.join(wins)}")
    if before.unfinished != after.unfinished:
        parts.append(f"unfinished {percent(before.unfinished.value)} to {percent(after.unfinished.value)}")
    return f"{'; '.join(parts)} ({comparison.setup})"


def likeness_of(comparison: Comparison) -> str:
    pair = f"`{comparison.point}={comparison.reading}` and `{comparison.standard}`"
    if comparison.verdict == "proved":
        return f"{pair} are proved alike: they leave the very same rules"
    return f"{pair} never parted in {comparison.games:,} random games; that is searched, not proved"
