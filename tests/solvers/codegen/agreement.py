"""Holds native code against the interpreter, state by state."""

from itertools import islice
from random import Random

from cardproof.models.interpreter.machine import machine_of
from cardproof.models.interpreter.steps import legal_steps, step_by
from cardproof.models.ir.rules import MOST_ARGUMENTS
from cardproof.solvers.budget import Budget
from cardproof.solvers.codegen import interface
from cardproof.solvers.codegen.compiled_game import CompiledGame
from cardproof.solvers.codegen.dealing import undealt
from cardproof.solvers.codegen.env import FAULT, ONGOING, OVER, Env, args_of, halves
from cardproof.solvers.codegen.targets import general_target
from cardproof.solvers.native.structs import allocate
from cardproof.solvers.search.kernels.expansion import FOUND, Expansion, successors
from cardproof.solvers.search.path import Edge

# A state with more choices than this for one rule is compared on the first ones only.
MOST_CHOICES = 150


def random_steps(state, seed, most_moves):
    """One random play of the interpreter."""
    machine, random = machine_of(state.variant.book), Random(seed)
    for _ in range(most_moves):
        rules = [rule for rule in machine.in_force(state) if machine.is_enabled(rule, state)]
        if not rules:
            return
        rule = random.choice(rules)
        step = step_by(rule, random.choice(list(islice(machine.choices(rule, state), MOST_CHOICES))), state)
        state = step.state
        yield step


def random_states(first, seed, most_moves):
    states = [first, *(step.state for step in random_steps(first, seed, most_moves))]
    return [state for state in states if not (state.over or state.fault)]


class Native:
    def __init__(self, variant):
        self.first = undealt(variant)
        self.book, self.machine = self.first.variant.book, machine_of(self.first.variant.book)
        target = general_target(self.book)
        self.exporting = CompiledGame(target, Budget(), judging=True)
        self.inlined = CompiledGame(target, Budget(), successors, judging=False)
        self.env, self.search_env = self.exporting.set_up(Env(), variant), self.inlined.set_up(Expansion(), variant)

    def call(self, function, state, *numbers, args=()):
        held = self.exporting.encode(state)
        for index, (param, value) in enumerate(
            zip(self.book.rules[numbers[0]].params, args, strict=True) if args else ()
        ):
            self.env.action.args[index::MOST_ARGUMENTS] = halves(value) if param.notation == "cards" else [value, 0]
        return self.exporting.library.function(function)(self.env, held, *numbers), bytes(held)

    def key(self, state):
        return self.inlined.key_of(self.search_env, self.inlined.encode(state))

    def successors(self, state):
        """From the state's key, as in a search. Asked for seven at a time, so that resuming is tested too."""
        env, width, found = self.search_env, self.inlined.key_words, []
        unpacked, keys = allocate(int, env.state_words), allocate(int, 7 * width)
        self.inlined.library.function(interface.unpack)(env, self.key(state), unpacked)
        env.room, env.wanted = 7, None
        while not found or env.resume:
            made = self.inlined.kernel(env, unpacked, keys)
            found.append([keys[k * width : (k + 1) * width] for k in range(made)])
        return sorted(key for batch in found for key in batch)

    def edge_to(self, state, after):
        env = self.search_env
        env.room, env.wanted = 1, self.key(after)
        assert self.inlined.kernel(env, self.inlined.encode(state), self.key(state)) == FOUND
        return Edge.kept_in(env, self.book.rules)

    def assert_agrees(self, state):
        machine, rules = self.machine, self.book.rules
        enabled = [rule for rule in machine.in_force(state) if machine.is_enabled(rule, state)]
        count, _ = self.call(interface.enabled_rules, state)
        assert {rules[index] for index in self.env.enabled[:count]} == set(enabled)
        following, listed_all = [], True
        for rule in enabled:
            index, choices = rules.index(rule), list(islice(machine.choices(rule, state), MOST_CHOICES))
            listed_all &= len(choices) < MOST_CHOICES
            self.call(interface.random_action, state, index)
            self.env.action.rule = index
            assert machine.objection(rule, args_of(self.env.action, self.env)[: len(rule.params)], state) is None
            for args in choices:
                after = step_by(rule, args, state).state
                status, data = self.call(interface.apply, state, index, args=args)
                assert status == (FAULT if after.fault else OVER if after.over else ONGOING)
                assert after.fault or data == bytes(self.exporting.encode(after)), (rule.name, args)
                assert self.call(interface.legal_rule, state, index, args=args)[0] >= 0
                following += [after] * (status == ONGOING)
        if listed_all:
            assert self.successors(state) == sorted(self.key(after)[:] for after in following)
            for after in following[-1:]:
                assert self.key(self.edge_to(state, after).step_from(state).state)[:] == self.key(after)[:]


def assert_native_agrees(variant, plays, most_moves, every=1):
    native = Native(variant)
    for seed in range(plays):
        states = random_states(native.first, seed, variant.cards_needed + most_moves)
        for state in [states[1], *states[variant.cards_needed :: every]]:
            native.assert_agrees(state)


def count_positions(first):
    """By the interpreter alone."""
    machine, seen, pending, positions = machine_of(first.variant.book), {first.key}, [first], 0
    while pending:
        state = pending.pop()
        positions += machine.at_rest(state)
        for step in legal_steps(state):
            if not (step.state.over or step.state.fault) and step.state.key not in seen:
                seen.add(step.state.key)
                pending.append(step.state)
    return positions
