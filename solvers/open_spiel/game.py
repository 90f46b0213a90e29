"""The classes that OpenSpiel calls. The interpreter plays the game."""

from collections.abc import Mapping
from functools import reduce
from hashlib import sha256
from importlib import import_module
from typing import Any

from ...models import IllegalMove, InputError, Variant
from ...models.interpreter.observations import counters_of, zones_of
from ...models.ir.walk import fingerprint
from ..bots.minds import BotGame
from ..budget import Budget
from .nodes import ActionSpace, GameNode
from .observer import PlayerObserver

pyspiel: Any = import_module("pyspiel")
# OpenSpiel copies a game by its name and parameters. Ours is a key to this.
_SET_UPS: dict[str, tuple[ActionSpace, int]] = {}
_PARAMETERS = {"key": "", "most_actions": 1000}


def _game_type(players: int | None) -> Any:
    kinds = pyspiel.GameType
    return kinds(
        short_name="cardproof",
        long_name="A cardproof game",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.GENERAL_SUM if players == 1 else kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=players or 8,
        min_num_players=players or 1,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_PARAMETERS,
        default_loadable=False,
    )


def game_of(variant: Variant, most_actions: int) -> "SpielGame":
    variant.check_dealable()
    set_up = fingerprint(variant.book), sorted(variant.settings.items()), variant.deck_mask
    key = f"k{sha256(repr(set_up).encode()).hexdigest()[:16]}"
    if key not in _SET_UPS:
        point = BotGame(variant, Budget()).weights[1] if variant.book.score else 0
        _SET_UPS[key] = ActionSpace(variant), (point > 0) - (point < 0)
    return SpielGame({"key": key, "most_actions": most_actions})


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """A return is a score, negated if low scores win, or else 1 for a win. With others, their mean is taken off."""

    def __init__(self, parameters: Mapping[str, Any]) -> None:
        if parameters.get("key") not in _SET_UPS:
            raise InputError("call open_spiel_game in this process first, with the same game and options")
        self.space, self.sign = _SET_UPS[parameters["key"]]
        variant = self.space.variant
        score = variant.book.score if self.sign else None
        reach = max(score.maximum - score.minimum, score.maximum, -score.minimum) if score else 1
        info = pyspiel.GameInfo(
            num_distinct_actions=self.space.size,
            max_chance_outcomes=self.space.size,
            num_players=variant.players,
            min_utility=-float(reach),
            max_utility=float(reach),
            max_game_length=parameters["most_actions"],
            **({"utility_sum": 0.0} if variant.players > 1 else {}),
        )
        super().__init__(_game_type(variant.players), info, dict(parameters))

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return int(self.space.to_deal + 8 * self.max_game_length())

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> PlayerObserver:
        own_cards = pyspiel.PrivateInfoType.SINGLE_PLAYER
        if params or (iig_obs_type and not (iig_obs_type.public_info and iig_obs_type.private_info == own_cards)):
            raise InputError("an observer sees what one player does, and takes no parameters")
        return PlayerObserver(self.space, recalls=bool(iig_obs_type and iig_obs_type.perfect_recall))


class _Cursor:
    """A node, and the actions to it. It never changes, so copies of a state share it, and it pickles as the actions."""

    def __init__(self, key: str, node: GameNode, actions: tuple[int, ...] = (), by_players: int = 0) -> None:
        self.key, self.node, self.actions, self.by_players = key, node, actions, by_players

    def after(self, action: int) -> "_Cursor":
        by_players = self.by_players + (self.node.player is not None)
        return _Cursor(self.key, self.node.after(action), (*self.actions, action), by_players)

    def __deepcopy__(self, memo: object) -> "_Cursor":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _cursor_at, (self.key, self.actions)


def _cursor_at(key: str, actions: tuple[int, ...] = ()) -> _Cursor:
    return reduce(_Cursor.after, actions, _Cursor(key, GameNode.after_dealing(_SET_UPS[key][0], ())))


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self._cursor, self._most = _cursor_at(game.get_parameters()["key"]), game.max_game_length()

    @property
    def node(self) -> GameNode:
        return self._cursor.node

    def is_terminal(self) -> bool:
        by_chance = len(self._cursor.actions) - self._cursor.by_players - self.node.space.to_deal
        return bool(self.node.has_ended or self._cursor.by_players >= self._most or by_chance >= 8 * self._most)

    def current_player(self) -> Any:
        if self.is_terminal():
            return pyspiel.PlayerId.TERMINAL
        return pyspiel.PlayerId.CHANCE if self.node.player is None else self.node.player - 1

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self.node.branches)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        total = sum(branch.weight for branch in self.node.branches.values())
        return sorted((action, branch.weight / total) for action, branch in self.node.branches.items())

    def _apply_action(self, action: int) -> None:
        if action not in self.node.branches:
            raise IllegalMove(f"the action {action} is not legal here")
        self._cursor = self._cursor.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        return self.node.branches[action].words if action in self.node.branches else f"action {action}"

    def returns(self) -> list[float]:
        state, players, sign = self.node.state, self.node.space.variant.players, _SET_UPS[self._cursor.key][1]
        if state is None or not state.over:
            return [0.0] * players
        gains = [sign * score if sign else seat in state.winners for seat, score in enumerate(state.scores, 1)]
        mean = sum(gains) / players if players > 1 else 0.0
        return [gain - mean for gain in gains]

    def __str__(self) -> str:
        node = self.node
        if node.state is None:
            return f"dealt: {' '.join(map(str, node.cards))}"
        zones = [f"{zone.name}: {zone.words}" for zone in zones_of(node.state) if zone.cards]
        making = [f"{node.draft.rule.name}: {node.draft.args} {node.draft.picked}"] if node.draft else []
        return "\n".join([f"turn: {node.state.player}", *zones, *counters_of(node.state), *making])


pyspiel.register_game(_game_type(None), SpielGame)
