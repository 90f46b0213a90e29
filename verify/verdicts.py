"""From the evidence to the strongest verdict that it earns, with its exact scope."""

from .evidence import Evidence, Found, Searched
from .properties import Property, PropertyResult, Verdict
from .setups import in_words


def result_of(each: Property, evidence: Evidence, watched: bool) -> PropertyResult:
    """`watched` says whether any engine was in a position to see a claim's requirements hold."""
    founds = [evidence.found[goal] for goal in each.goals if goal in evidence.found]
    small = [found for found in founds if not _is_real(found, evidence)]
    # Rules often count on the full deck, so once that has been tested, a small one cannot overrule it.
    if each.wanted or evidence.all_games_played:
        founds = [found for found in founds if found not in small]
    if founds:
        found = min(founds, key=lambda found: (not _is_real(found, evidence), len(found.witness.steps)))
        return PropertyResult(
            each.origin, "proved" if each.wanted else "violated", _shown(found, evidence), found.witness
        )
    verdict, scope = _unrefuted(each, evidence)
    if each.wanted:
        whole = verdict == "proved" or (verdict == "exhaustive" and _covers_setups(_complete(each, evidence), evidence))
        return PropertyResult(each.origin, "violated" if whole else "unknown", f"it never happens in: {scope}")
    if small:
        verdict = "tested"
        scope = f"{_tested(evidence)}; it fails on a small deck: {small[0].witness.variant.setup}"
    vacuous = each.claim is not None and (not each.in_force or (watched and each.claim not in evidence.spoke))
    return PropertyResult(each.origin, verdict, scope, vacuous=vacuous)


def _is_real(found: Found, evidence: Evidence) -> bool:
    return found.witness.variant.deck == evidence.setups[0].deck


def _shown(found: Found, evidence: Evidence) -> str:
    steps = len(found.witness.steps)
    length = f"{steps} step{'s' * (steps != 1)}, " + ("the fewest possible" if found.shortest else "none to spare")
    small = "" if _is_real(found, evidence) else "; seen only on this small deck"
    return f"{found.witness.variant.setup}: {length}, found by {found.engine}{small}"


def _complete(each: Property, evidence: Evidence) -> list[Searched]:
    return [searched for searched in evidence.searched if set(each.goals) <= searched.goals | evidence.proved]


def _covers_setups(searches: list[Searched], evidence: Evidence) -> bool:
    return all(any(searched.variant is setup for searched in searches) for setup in evidence.setups)


def _tested(evidence: Evidence) -> str:
    return f"{evidence.games:,} random games of {in_words(evidence.setups)}, half of them steered"


def _unrefuted(each: Property, evidence: Evidence) -> tuple[Verdict, str]:
    setups = in_words(evidence.setups)
    if not each.goals:
        return "proved", f"every deal of {setups}: no rule is written so that it could fail this way"
    if evidence.proved.issuperset(each.goals):
        return "proved", f"every deal of {setups}, by induction"
    tested = _tested(evidence) if evidence.all_games_played else ""
    if searches := _complete(each, evidence):
        listed = "; ".join(f"{s.variant.setup}: {s.states:,} states{' up to suits' * s.up_to_suits}" for s in searches)
        luck = ", for some order of the stock" if each.name == "can-finish" else ""
        scope = f"every state of every deal{luck} [{listed}]"
        # A deck that the user fixed is the question itself, and part of it is no answer.
        if _covers_setups(searches, evidence) or searches[0].variant.deck != evidence.setups[0].deck:
            return "exhaustive", f"{scope}; and {tested}" if tested else scope
    if tested:
        return "tested", tested
    return "unknown", "; ".join(
        evidence.stops
    ) or f"induction did not prove it for {setups}, and no short play breaks it"
