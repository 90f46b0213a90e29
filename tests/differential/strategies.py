"""The truth about forced wins, `eventually` claims and the order of rules, by the executor alone."""

from itertools import groupby

import networkx

from .concrete import CHOOSING, OVER, OWED, TURN, Card, Stack, Subset
from .declarations import TooLarge
from .executor import Fault

_MOST_BELIEFS = 3000


def _is_win(executor, state, seat):
    winners = {winner - 1 for winner in executor.winners(state)}
    side = next((team for team in executor.game.teams if seat + 1 in team), [seat + 1])
    return seat in winners and all(winner + 1 in side for winner in winners)


def _is_own(executor, state, seat):
    rules = {rule.name: rule for rule in executor.game.rules}
    steps = [step for step in executor.node(state).steps if step.rule]
    chooses = any(rules[step.rule].kind == "may" or any(chosen for _, chosen, _ in step.sights) for step in steps)
    return chooses and executor.held(state)[TURN] == seat


def _choices(executor, state, hidden):
    """The states that each choice can lead to. A player picks a `hidden` card only by its place."""
    choices = {}
    for step in executor.node(state).steps:
        words = []
        for argument in (argument for _, is_chosen, argument in step.sights if is_chosen):
            cards = argument.value if isinstance(argument, Subset) else [argument.value]
            is_cards = isinstance(argument, Card | Stack | Subset)
            words.append(tuple(sorted(str(hidden.get(card, card)) for card in cards)) if is_cards else argument.value)
        choices.setdefault((step.rule, *words), set()).add(step.after)
    return choices


def _places(executor, state):
    piles = {zone.label for zone in executor.game.zones if zone.kind == "pile"}
    cells = executor.held(state)
    return {
        card: (cell, depth * (cell[0] in piles))
        for cell in executor.card_cells
        for depth, card in enumerate(cells[cell])
    }


def _view(executor, state, seat):
    """What the player sees, and the place of each card that they do not."""
    (cards, counters), cells = executor.seen_by(state, seat), executor.held(state)
    pieces = [(each, k) for each in executor.game.counters for k in each.indexes]
    values = [cells[each.label, k] for each, k in pieces if {each.label, executor.label(each, k)} & counters]
    fields = [
        cells[each.label, top]
        for zone in executor.game.zones
        for each in vars(zone).get("fields", ())
        for top in executor.deck
    ]
    places = _places(executor, state)
    seen = sorted(str((place, card if card in cards else None)) for card, place in places.items())
    return str((seen, values, fields)), {card: place for card, place in places.items() if card not in cards}


def deals_alike(truth, first, seat):
    """The first states that the player cannot tell from that one."""
    return [
        each for each in truth.firsts if _view(truth.executor, each, seat)[0] == _view(truth.executor, first, seat)[0]
    ]


def can_force_a_win(executor, firsts, seat, *, seeing_all):
    """By the attractor over sets of states that the player cannot tell apart by what they saw on their turns."""
    options = {}

    def beliefs_after(states):
        """None if the others, or luck, can keep the player from both a turn and a win."""
        graph, pending, turns = networkx.DiGraph(), list(states), set()
        while pending:
            if isinstance(state := pending.pop(), Fault) or not (
                executor.node(state).over or executor.node(state).steps
            ):
                return None
            if executor.node(state).over:
                if not _is_win(executor, state, seat):
                    return None
            elif _is_own(executor, state, seat):
                turns.add(state)
            elif not (state in graph and graph.out_degree(state)):
                graph.add_edges_from((state, step.after) for step in executor.node(state).steps)
                pending += graph[state]
        if not networkx.is_directed_acyclic_graph(graph):
            return None
        told = (lambda state: str(state)) if seeing_all else (lambda state: _view(executor, state, seat)[0])
        return [frozenset(group) for _, group in groupby(sorted(turns, key=told), told)]

    pending = list(roots := beliefs_after(firsts) or [])
    while pending:
        if (belief := pending.pop()) not in options:
            each = [
                _choices(executor, state, {} if seeing_all else _view(executor, state, seat)[1]) for state in belief
            ]
            common = set.intersection(*map(set, each))
            after = (beliefs_after(set().union(*(choices[choice] for choices in each))) for choice in common)
            options[belief] = [beliefs for beliefs in after if beliefs is not None]
            pending += [belief for beliefs in options[belief] for belief in beliefs]
            if len(options) > _MOST_BELIEFS:
                raise TooLarge
    won = set()
    while more := {belief for belief in options.keys() - won if any(map(won.issuperset, options[belief]))}:
        won |= more
    return beliefs_after(firsts) is not None and won.issuperset(roots)


def is_refuted(truth, whenever, function, fair):
    """Whether some play stops, or goes on for ever, while the claim is awaited."""
    executor, graph = truth.executor, networkx.DiGraph()

    def judged(state, was_waiting):
        if isinstance(state, Fault):
            return state, False
        cells = executor.held(state)
        if not cells[OVER] and (cells[OWED] or cells[CHOOSING]):
            return state, was_waiting
        begins = whenever is not None and executor.evaluate(state, whenever)
        return state, bool((was_waiting or begins) and not executor.evaluate(state, function))

    pending = [judged(state, whenever is None) for state in truth.firsts]
    graph.add_nodes_from(pending)
    while pending:
        state, is_waiting = node = pending.pop()
        for step in () if isinstance(state, Fault) else executor.node(state).steps:
            pending += [] if (after := judged(step.after, is_waiting)) in graph else [after]
            graph.add_edge(node, after)
    waiting = {node for node in graph if node[1]}
    if any(part <= waiting for part in networkx.attracting_components(graph)):
        return True
    return not fair and not networkx.is_directed_acyclic_graph(graph.subgraph(waiting))


def unordered_pairs(executor, state):
    """For each two musts that are due together in no declared order: their name, and the results of each order."""
    cells, steps = executor.held(state), executor.node(state).steps
    if (
        cells[OVER]
        or cells[OWED]
        or cells[CHOOSING]
        or any(rule.kind == "simultaneous" for rule in executor.game.rules)
    ):
        return
    order = networkx.DiGraph((rule, later) for rule in executor.game.rules for later in rule.comes_before)
    due = {rule: after for rule in executor.game.rules if rule.kind != "may" and (after := executor.fired(rule, state))}
    free = [rule for rule in due if not (rule in order and networkx.ancestors(order, rule) & due.keys())]
    if free and free[0].name in [step.rule for step in steps]:
        for rival in free[1:]:
            yield f"{free[0].name}+{rival.name}", _results(executor, due[free[0]]), _results(executor, due[rival])


def _results(executor, states):
    """The states at rest, the endings, and "fault"."""
    results, seen, pending = set(), set(states), list(states)
    mays = {rule.name for rule in executor.game.rules if rule.kind == "may"}
    while pending:
        if isinstance(state := pending.pop(), Fault):
            results.add("fault")
        elif (node := executor.node(state)).over:
            results.add(("ending", executor.winners(state), executor.scores(state)))
        elif node.at_rest:
            results.add(("position", state))
        else:
            pending += (new := {step.after for step in node.steps if step.rule not in mays} - seen)
            seen |= new
        if len(seen) > _MOST_BELIEFS:
            raise TooLarge
    return results
