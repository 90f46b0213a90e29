"""Shows that play cannot stay for ever where nobody has a real move.

From a deadlock, play is either stuck or goes on without end by idle steps: passes, luck and musts with no choice.
There are finitely many states, so it then goes round a cycle. A step that lowers a number which no idle step raises
is on no cycle. The steps that remain must be unable to follow each other for a whole round of the table.
"""

from ...models.tree.rules import Rule
from . import terms as t
from .features import whole_state
from .grounding import Detail
from .induction import System
from .solver import Solver
from .steps import Moment, Transition
from .terms import Term
from .world import merged

_MOST_IDLE_RULES = 4


def _is_idle(rule: Rule) -> bool:
    return rule.passing or rule.is_luck or (rule.kind == "must" and not rule.params)


def _no_real_move(moment: Moment) -> Term:
    real = [moment.offers(rule) for rule in moment.book.rules if not _is_idle(rule)]
    return t.all_of(t.negate(moment.over), t.negate(t.any_of(*real)))


def never_deadlocks(system: System, invariant: Term, solver: Solver, detail: Detail) -> bool:
    now = system.now
    given = t.all_of(invariant, _no_real_move(now))
    stuck = t.all_of(*(t.negate(now.offers(rule)) for rule in now.book.rules if _is_idle(rule)))
    if not solver.refutes([given, stuck], detail):
        return False
    # A must that fires for ever is an error in the rules and no deadlock, so the cycle has a pass or luck in it.
    idle = {}
    for step in system.transitions:
        if _is_idle(step.rule):
            after = now.then(step.effect.world)
            goes_on = t.all_of(given, step.completes, _no_real_move(after))
            if not solver.refutes([goes_on], detail):
                idle[step] = after, goes_on
    cyclic = _on_cycles(now, idle, solver)
    if not any(step.rule.passing or step.rule.is_luck for step in cyclic):
        return True
    return len(cyclic) <= _MOST_IDLE_RULES and _run_out(now, given, [step.rule for step in cyclic], solver, detail)


def _on_cycles(now: Moment, idle: dict[Transition, tuple[Moment, Term]], solver: Solver) -> list[Transition]:
    book = now.book
    measures = [(lambda moment, zone=zone: moment.world[zone, "total"][t.ZERO]) for zone in book.zones] + [
        (lambda moment, expr=f.expr: moment.scope.term(expr)) for f in whole_state(now.variant).features
    ]
    steps, before = list(idle), None
    while steps != before and any(step.rule.passing or step.rule.is_luck for step in steps):
        before = steps
        for measure in measures:
            for sign in t.ONE, t.number(-1):
                rises = {s: t.times(sign, t.subtract(measure(idle[s][0]), measure(now))) for s in steps}
                moving = [step for step in steps if rises[step] is not t.ZERO]
                if all(solver.refutes([idle[s][1], t.less(t.ZERO, rises[s])], Detail.NAMED) for s in moving):
                    falling = [
                        s for s in moving if solver.refutes([idle[s][1], t.equal(rises[s], t.ZERO)], Detail.NAMED)
                    ]
                    steps = [step for step in steps if step not in falling]
    return steps


def _run_out(moment: Moment, given: Term, rules: list[Rule], solver: Solver, detail: Detail) -> bool:
    facts = [given]
    for _ in range(len(rules) * (moment.variant.players + 1)):
        choice, world = t.unknown(0, len(rules) - 1), moment.world
        steps = [moment.fire(rule, t.equal(choice, t.number(index))) for index, rule in enumerate(rules)]
        for index, step in enumerate(steps):
            world = merged(t.equal(choice, t.number(index)), step.effect.world, world)
        moment = moment.then(world)
        facts += [t.any_of(*(step.completes for step in steps)), _no_real_move(moment)]
    return solver.refutes(facts, detail)
