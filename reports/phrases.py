"""Wording that the reports on rules share."""

import os
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from ..models import Step
from ..models.ir.nodes import Origin
from ..verify import PropertyResult
from ..verify.audit.findings import Comparison, Finding, Repair
from ..verify.setups import span
from ..verify.shares import Share


def path_of(origin: Origin) -> str:
    """The rules file's path, relative to the working folder if it is under it."""
    file = Path(origin.file)
    return file.relative_to(os.getcwd()).as_posix() if file.is_relative_to(os.getcwd()) else origin.file


def place_of(origin: Origin) -> str:
    return f"{path_of(origin)}:{origin.line}"


def readings_in_words(readings: Mapping[str, str]) -> str:
    return " ".join(f"{point}={reading}" for point, reading in readings.items()) or "the standard readings"


def percent(value: float, decimals: int = 1) -> str:
    """A percentage that is never rounded to 0% or 100%: a tiny share is written as `<0.01%`."""
    if value in (0, 1):
        return f"{value:.0%}"
    text = f"{value:.2%}" if value < 0.01 or value > 0.99 else f"{value:.{decimals}%}"
    return {"0.00%": "<0.01%", "100.00%": ">99.99%"}.get(text, text)


def share_in_words(share: Share) -> str:
    low, high = share.interval
    return f"{percent(share.value)} ({percent(low)} to {percent(high)})"


def players_in_words(finding: Finding) -> str:
    return f"{span(finding.players)} player{'s' * (finding.players != (1,))}"


def how_often(finding: Finding) -> str:
    """How often fair random games meet the fault, in words. Empty if none were counted."""
    if not finding.strikes:
        return ""
    (rarest, low), (commonest, high) = (pick(finding.strikes, key=lambda each: each[1].value) for pick in (min, max))
    if not high.count:
        games = sum(share.of for _, share in finding.strikes)
        return f"in none of {games:,} fair random games; steered play reaches it"
    most = f"{share_in_words(high)} of fair random games with {commonest.setup}"
    return most if low.value == high.value else f"{most}; down to {percent(low.value)} with {rarest.setup}"


def repair_in_words(repair: Repair) -> str:
    return f"`{repair.point}={repair.reading}`: {repair.meaning}. Checked: {repair.checked}."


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


def what_followed(step: Step) -> str:
    """The rules that fired by themselves after a move."""
    fired = Counter(firing.rule.name for firing in step.firings[1:] if not firing.rule.derived)
    return ", ".join(name if count == 1 else f"{name} x{count}" for name, count in fired.items())


def who_moved(step: Step, player: int, players: int) -> str:
    return "chance" if step.firings[0].rule.is_luck else f"player {player}" if players > 1 else ""


def verdict_of(result: PropertyResult) -> str:
    return result.verdict + " on small decks" * (result.covers == "small-decks")
