"""Holds native code against the interpreter, state by state."""

from itertools import islice
from random import Random

from cardproof.models.interpreter.machine import machine_of
from cardproof.models.interpreter.steps import legal_steps, step_by
from cardproof.solvers.codegen.compiled_game import CompiledGame, general_target
from cardproof.solvers.codegen.dealing import undealt
from cardproof.solvers.kernels import env as slots
from cardproof.solvers.native.buffers import Buffer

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
        self.shape, self.sampling, self.search = (
            target.shape,
            CompiledGame(target, "sampling"),
            CompiledGame(target, "counting"),
        )
        self.env, self.search_env = self.sampling.new_env(variant), self.search.new_env(variant)

    def call(self, name, state, number, args=()):
        held = Buffer.holding(self.shape.encode(state))
        self.env.write(slots.ARGS, args)
        return self.sampling.function(name)(self.env.address, held.address, number), bytes(held.words)

    def key(self, state):
        key = Buffer(self.search.key_words)
        key.write(0, self.search.key_of(self.search_env, self.shape.encode(state)))
        return key

    def successors(self, state):
        """Asked for seven at a time, so that resuming is tested too."""
        key, width, found = self.key(state), self.search.key_words, []
        out = Buffer(7 * width)
        self.search_env.words[slots.ROOM] = 7
        while not found or self.search_env.words[slots.RESUME]:
            made = self.search.function("successors")(self.search_env.address, key.address, out.address)
            found.append([out.read(k * width, width) for k in range(made)])
        return sorted(key for batch in found for key in batch)

    def assert_agrees(self, state):
        machine, rules = self.machine, self.book.rules
        enabled = [rule for rule in machine.in_force(state) if machine.is_enabled(rule, state)]
        count, _ = self.call("options", state, 0)
        assert {rules[index] for index in self.env.read(slots.ENABLED, count)} == set(enabled)
        following, listed_all = [], True
        for rule in enabled:
            index, choices = rules.index(rule), list(islice(machine.choices(rule, state), MOST_CHOICES))
            listed_all &= len(choices) < MOST_CHOICES
            self.call("sample", state, index)
            assert machine.objection(rule, self.env.read(slots.ARGS, len(rule.params)), state) is None
            for args in choices:
                after = step_by(rule, args, state).state
                status, data = self.call("fire", state, index, args)
                assert status == (slots.FAULT if after.fault else slots.OVER if after.over else slots.ONGOING)
                assert after.fault or data == self.shape.encode(after), (rule.name, args)
                assert self.call("permits", state, index, args)[0] >= 0
                following += [tuple(self.key(after).words)] if status == slots.ONGOING else []
        if listed_all:
            assert self.successors(state) == sorted(following)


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
