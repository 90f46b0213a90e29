"""`rules`: a game's rulebook in words, from its docstrings and the readings chosen."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from ..models import Variant, load_game
from ..models.catalog import GameLike
from ..models.ir import build as b
from ..models.ir import nodes as n
from ..models.ir.rules import Param, Rule, read_by, written_by
from ..models.results import Result
from ..models.variant import label

_SIGHTS = {"owner": "only its owner sees", "team": "only its owner's team sees", "others": "all but its owner see"}
_SIGHTS |= {"nobody": "nobody sees", "everyone": "everyone sees"}
_KINDS = {"set": "cards in no order", "pile": "a pile", "slot": "a place for one card", "stock": "the undealt cards"}
_RANKS_NAMED = 13


@dataclass(frozen=True)
class RuleText:
    """A rule in its author's words. A move has a `usage`, and `limits` are the rules that can forbid it."""

    name: str
    text: str
    usage: str = ""
    limits: tuple["RuleText", ...] = ()


@dataclass(frozen=True)
class ReadingText:
    point: str
    question: str
    reading: str
    meaning: str
    kind: Literal["text", "variant", "repair", "house"]
    is_standard: bool


@dataclass(frozen=True)
class RulebookText(Result, shown="title"):
    """A rule that the readings or the set-up switch off is left out.

    `moves` are those that a player may make. `steps` happen whenever they can, the first that is due first. `rulings`
    decide the facts that other rules ask about.
    """

    variant: Variant
    title: str
    setup: tuple[str, ...]
    places: tuple[RuleText, ...]
    moves: tuple[RuleText, ...]
    steps: tuple[RuleText, ...]
    rulings: tuple[RuleText, ...]
    readings: tuple[ReadingText, ...]


def rules(
    game: GameLike | Variant,
    *,
    readings: Mapping[str, str] | None = None,
    players: int | None = None,
    size: int | None = None,
    as_written: bool = False,
) -> RulebookText:
    """The rulebook of a game, under those readings. A `Variant` has its own players and size."""
    if isinstance(game, Variant):
        variant = game.with_readings(readings or {})
    else:
        variant = load_game(game).variant(readings, players=players, size=size, as_written=as_written)
    variant.check_dealable()
    book = variant.specialised
    live = [rule for rule in book.rules if not rule.derived and not b.is_const(rule.enabled, False)]
    bans = {requirement.ban for rule in variant.book.rules for requirement in rule.requirements}
    rulings = [
        _text(claim.origin)
        for claim in book.claims
        if claim.kind == "applies" and claim.origin not in bans and not b.is_const(claim.holds, False)
    ]
    return RulebookText(
        variant,
        book.origin.text or book.name,
        tuple(_setup(variant)),
        tuple(_places(variant, live)),
        tuple(_rule(rule) for rule in live if rule.kind == "may"),
        tuple(_rule(rule) for rule in live if rule.kind == "must"),
        tuple(rulings),
        tuple(
            ReadingText(point.name, point.question, each.name, each.meaning, each.kind, each is point.readings[0])
            for point in book.open_points
            for each in point.readings
            if each.name == variant.readings[point.name]
        ),
    )


def _text(origin: n.Origin, usage: str = "", limits: Iterable[RuleText] = ()) -> RuleText:
    return RuleText(origin.name, " ".join(origin.text.split()), usage, tuple(limits))


def _word(param: Param) -> str:
    name = param.over.var.name.upper().replace("_", "-")
    return "" if param.notation == "drawn" else name + "..." * (param.notation == "cards")


def _rule(rule: Rule) -> RuleText:
    is_written = rule.is_chosen and not rule.is_luck
    usage = " ".join(filter(None, [rule.verb, *map(_word, rule.params)])) if is_written else ""
    bans = [each.ban for each in rule.requirements if each.ban and not b.is_const(each.holds, True)]
    return _text(rule.origin, usage, map(_text, dict.fromkeys(bans)))


def _listed(words: Iterable[object]) -> str:
    *others, last = map(str, words)
    return f"{', '.join(others)} and {last}" if others else last


def _cards(count: int) -> str:
    return f"{count} card{'s' * (count != 1)}"


def _setup(variant: Variant) -> Iterator[str]:
    book, deck, players = variant.book, variant.book.deck, variant.players
    others = [count for count in sorted(book.players) if count != players]
    also = f" It is also for {_listed(others).replace(' and ', ' or ')}." if others else ""
    yield f"For {players} player{'s' * (players > 1)}.{also}"
    if teams := [[seat + 1 for seat in team if seat < players] for team in book.teams]:
        yield f"The teams are {', against '.join(f'seats {_listed(team)}' for team in teams if team)}."
    if not deck.is_usual:
        names = [str(card) for card in variant.deck]
        faces = (name + f" x{names.count(name)}" * (names.count(name) > 1) for name in dict.fromkeys(names))
        yield f"The deck has {_cards(len(names))}: {', '.join(faces)}."
    elif len(variant.deck) < 4 * _RANKS_NAMED:
        yield f"The deck has {_cards(len(variant.deck))}: {' '.join(map(str, variant.deck))}."
    else:
        yield "The deck is the usual 52 cards."
    for dealt in book.dealing.dealt:
        zone, counts = dealt.zone, [count for each, _, count in variant.shares if each is dealt.zone]
        each = "each player's" if zone.spread == "player" and players > 1 else "each" if counts[1:] else "the"
        down = {None: "", 0: ", face down", 1: ", with only the top card face up"}.get(
            dealt.face_up, f", with only the top {dealt.face_up} face up"
        )
        if dealt.given:
            given = ((label(zone, k), map(deck.by_number.__getitem__, cards)) for k, cards in enumerate(dealt.given))
            yield " ".join(f"The {name} starts with {_listed(cards)}." for name, cards in given if counts)
        elif len(set(counts)) > 1:
            yield f"Deal {_listed(counts)} cards to {label(zone, 0)} to {len(counts)}{down}."
        elif counts[0]:
            yield f"Deal {_cards(counts[0])} to {each} {zone.name}{down}."
    if left := len(variant.deck) - sum(count for _, _, count in variant.shares):
        is_used = book.dealing.stock in read_by(variant.specialised.rules)
        fate = f"the {book.dealing.stock.name}" if is_used else "not used"
        yield f"The other {_cards(left)} are {fate}." if left > 1 else f"The last card is {fate}."
    if players > 1:
        yield "It is player 1's turn first, unless a step below says otherwise."


def _places(variant: Variant, live: list[Rule]) -> Iterator[RuleText]:
    book = variant.book
    used = read_by(tuple(live)) | written_by(tuple(statement for rule in live for statement in rule.body))
    tables = {table.tops for table in book.tables}
    for zone in book.zones:
        if zone.spread != "card" and (zone in used or any(each is zone for each, _, _ in variant.shares)):
            kind = "stacks of cards" if zone in tables else _KINDS[zone.kind]
            many = f"; there are {zone.spread}" if isinstance(zone.spread, int) and zone.spread > 1 else ""
            many = "; each player has one" if zone.spread == "player" and variant.players > 1 else many
            yield RuleText(zone.name, f"{kind[0].upper()}{kind[1:]}, which {_SIGHTS[zone.seen_by]}{many}.")
