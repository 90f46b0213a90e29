"""What has happened, in words, as one player saw it."""

from collections.abc import Iterator

from ...models import State, Step, mover, view
from ...models.interpreter.observations import outcome_of
from ...models.views import cards_seen, move_seen
from .match import PERSON, Match

_MOST_STEPS, _MOST_CARDS = 60, 13


def name_of(seat: int, match: Match, viewer: int) -> str:
    return "you" if seat == viewer and match.people == [viewer] else f"player {seat}"


def news_for(viewer: int, match: Match) -> list[str]:
    """From the player's own last move on. A round of simultaneous choices is told once all have chosen."""
    indexes = range(max(len(match.steps) - _MOST_STEPS, 0), len(match.steps))
    own = [index for index in indexes if mover(match.before(index)) == viewer]
    news: list[str] = []
    for index in indexes[indexes.index(own[-1]) if own else 0 :]:
        before, step = match.before(index), match.steps[index]
        rule = step.firings[0].rule
        is_open = all(each.firings[0].rule is rule and not each.firings[1:] for each in match.steps[index:])
        if rule.simultaneous and is_open and before.player != viewer and _is_choosing(match.state, step):
            news.append(f"{name_of(before.player, match, viewer).capitalize()} has chosen.")
        elif words := "; ".join(_phrases(before, step, viewer, match)):
            news.append(words[0].upper() + words[1:] + ".")
    return news


def _is_choosing(state: State, step: Step) -> bool:
    flags = step.firings[0].rule.simultaneous
    assert flags
    return any(state.counter(f"{flags.name} {seat + 1}") for seat in range(state.variant.players))


def _phrases(before: State, step: Step, viewer: int, match: Match) -> Iterator[str]:
    """A rule that fired by itself is named only if the player saw something change."""
    chosen, state = step.firings[0], step.firings[0].state
    words = move_seen(before, chosen, viewer).partition(": ")[2]
    if not chosen.rule.is_luck:
        yield f"{name_of(before.player, match, viewer)}: {words}"
    elif not chosen.rule.only_draws:
        yield f"luck: {words}"
    seen, fired = cards_seen(before, viewer) | cards_seen(state, viewer), []
    new = cards_seen(state, viewer) & ~cards_seen(before, viewer)
    for firing in step.firings[1:]:
        now, was = view(firing.state, viewer), view(state, viewer)
        if not firing.rule.derived and now.zones != was.zones:
            fired.append(firing.rule.name.replace("-", " "))
        new |= cards_seen(state := firing.state, viewer) & ~seen
    yield from dict.fromkeys(fired)
    shown = [str(card) for card in before.variant.book.deck.cards_in(new) if str(card) not in words.split()]
    if 0 < len(shown) <= _MOST_CARDS:
        yield f"you see {' '.join(shown)}"


def outcome(match: Match) -> str:
    """Empty while play goes on."""
    state = match.state
    if not match.has_ended:
        return ""
    if not (state.over or state.fault):
        return "Nobody can move, and the rules do not end the game."
    if state.fault:
        return f"The rules stop here at a {outcome_of(state)}."
    words, people = outcome_of(state), match.people
    if len(people) == 1 < state.variant.players and state.winners:
        words = f"you {'win' if people[0] in state.winners else 'lose'}: {words}"
    return words[0].upper() + words[1:] + "."


def seat_names(match: Match) -> list[str]:
    return [who if who != PERSON or len(match.people) == 1 else "person" for who in match.lineup.bots]
