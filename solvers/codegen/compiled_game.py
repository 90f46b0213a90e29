"""A game's native code, compiled or fetched from the cache, and the environments that it runs in."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from ...models import InputError, State, Variant
from ...models.cards import mask_of
from ...models.ir import nodes as n
from ...models.ir.monitor import MONITOR
from ...models.ir.rules import Rule
from ...models.ir.walk import fingerprint
from ..budget import Budget
from ..native.kernel import Kernel
from ..native.loader import Library, load_ir
from ..native.structs import Words, allocate, words_of, write_words
from . import env as e
from . import interface
from .env import Env
from .events import Events
from .keys import fields_of
from .layout import Target, counter_bytes

AnyEnv = TypeVar("AnyEnv", bound=Env)
_EXPORTED = (
    interface.enabled_rules,
    interface.random_action,
    interface.deal_at_random,
    interface.legal_rule,
    interface.apply,
    interface.distance,
)
_FOR_WINS = (interface.distance, interface.cards_missing, interface.pack)
_ARG_KINDS = {n.EachNumber: e.A_NUMBER, n.EachCard: e.A_CARD, n.EachSubset: e.A_SUBSET}
_LOADED: dict[str, Library] = {}


class CompiledGame:
    """With `kernels`, the game is inlined into them, and the first is the one that searches call. Otherwise
    it exports the functions that random play calls.

    Unless `judging`, only endings and faults are noted. If `guided`, it works out branch distances. If it is
    `for_bots`, it also exports the functions of `bot_interface.py`.
    """

    def __init__(
        self,
        target: Target,
        budget: Budget,
        *kernels: Kernel,
        judging: bool,
        guided: bool = False,
        for_bots: bool = False,
    ) -> None:
        book, kernel = target.book, kernels[0] if kernels else None
        if len(book.rules) > e.MOST_RULES or len(target.settings) > e.MOST_SETTINGS:
            raise InputError(f"{book.name} has too many rules or open points for the native engines")
        self.target, self.events, self.key_words = target, Events(book), len(fields_of(target))

        def build() -> str:
            from .linking import exporting, inlined_into

            if kernel:
                return inlined_into(kernels, target, judging=judging)
            return exporting(target, judging=judging, guided=guided, for_bots=for_bots)

        key = f"{[each.__name__ for each in kernels]} {judging} {guided} {target.fingerprint}"
        key += f" for bots {fingerprint((book.teams, book.measures))}" if for_bots else ""
        if key not in _LOADED:
            _LOADED[key] = budget.loading(lambda on_compile: load_ir(key, build, on_compile, thorough=not kernels))
        self.library = library = _LOADED[key]
        self._env = self._common_env()
        self._functions: dict[Kernel, Callable[..., int]] = {}
        if kernel:
            self.kernel = library.function(kernel)
            self._env.functions.inlined_kernel = library.address(kernel.__name__)
        beside = _FOR_WINS if target.one_way else (interface.unpack,) * target.has_keys
        for function in beside if kernel else _EXPORTED:
            setattr(self._env.functions, function.__name__, library.address(function.__name__))

    def function(self, kernel: Kernel) -> Callable[..., int]:
        """The native form of one of its `kernels`."""
        if kernel not in self._functions:
            self._functions[kernel] = self.library.function(kernel)
        return self._functions[kernel]

    def _common_env(self) -> Env:
        book, shape = self.target.book, self.target.shape
        env = Env(fuel=e.NEVER, event_count=self.events.count, key_words=self.key_words, state_words=shape.size // 8)
        env.turn_at, env.won_at = shape.counter[book.turn], shape.counter[book.won]
        if book.score:
            env.score_at, env.score_bytes = shape.counter[book.score], counter_bytes(book.score)
        env.stock_at = shape.mask[book.dealing.stock]
        env.top_card_at = shape.counter[book.top_card] if book.top_card else 0
        env.monitor_at = next((at for counter, at in shape.counter.items() if counter.name == MONITOR), 0)
        env.rule_count = len(book.rules)
        env.rules[: len(book.rules)] = list(map(_record_of, book.rules))
        return env

    def set_up(self, env: AnyEnv, variant: Variant, stock: tuple[int, ...] = ()) -> AnyEnv:
        """Fills in a new environment. `stock` is the stock's order, if that is known."""
        common = bytes(self._env)
        memoryview(env).cast("B")[: len(common)] = common
        env.players, env.card_count, env.rank_count = (
            variant.players,
            len(variant.deck),
            -(-variant.book.deck.span // 4),
        )
        env.deck[:] = env.cards_in_play[:] = e.halves(variant.deck_mask)
        env.settings[: len(self.target.settings)] = [variant.settings[name] for name in self.target.settings]
        env.deck_cards[: len(variant.deck)] = variant.deck
        set_stock(env, stock)
        env.events = allocate(e.EventRecord, self.events.count)
        write_words(bytes(e.EventRecord(fewest_steps=e.NEVER)) * self.events.count, env.events)
        return env

    def encode(self, state: State) -> Words:
        return words_of(self.target.shape.encode(state))

    def key_of(self, env: Env, state: Words) -> Words:
        key = words_of(bytes(8 * self.key_words))
        self.function(interface.pack)(env, state, key)
        return key


def set_stock(env: Env, stock: tuple[int, ...]) -> None:
    for left, card in enumerate(reversed(stock), 1):
        env.stock_top[left], env.stock_cards[2 * left : 2 * left + 2] = card, e.halves(mask_of(stock[-left:]))


def stop(envs: Iterable[Env]) -> None:
    """Ends the native code that other threads are running in these."""
    for env in envs:
        env.stop = -1


def _record_of(rule: Rule) -> e.RuleRecord:
    traits = {
        e.ACTIVE: not (rule.passing or rule.is_luck),
        e.USES_LUCK: rule.chance or rule.draws,
        e.PASSING: rule.passing,
        e.TAKES_A_TURN: rule.takes_a_turn,
        e.BY_LUCK: rule.is_luck,
        e.ONLY_DRAWS: rule.only_draws,
        e.FREELY_MADE: rule.kind == "may",
    }
    return e.RuleRecord(
        traits=sum(trait for trait, has in traits.items() if has),
        drawn_arg=next((k for k, param in enumerate(rule.params) if param.notation == "drawn"), -1),
        arg_kinds=tuple(_ARG_KINDS[type(param.over)] for param in rule.params),
        weight=1,
    )
