"""The few purchases that together achieve the most, as an integer programme.

Picking the best bottle, then the best after it, misses Campari with vermouth: neither opens anything alone.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping

Basket = frozenset[str]
Need = tuple[Basket, ...]
"""Met by buying all of any one of these."""

Goals = Mapping[tuple[Need, ...], float]
"""What it is worth to meet every one of some needs."""

# The programme is small and its relaxation weak, so plain branching is ten times quicker than the defaults.
_SOLVER_OPTIONS: dict[str, bool | float | str] = {
    "output_flag": False,
    "mip_rel_gap": 0.0,
    "presolve": "off",
    "mip_detect_symmetry": False,
    "mip_allow_cut_separation_at_nodes": False,
    "mip_pool_soft_limit": 1,
    "mip_pscost_minreliable": 0,
    "mip_heuristic_effort": 0.0,
    "mip_heuristic_run_feasibility_jump": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_root_reduced_cost": False,
}


def best_basket(goals: Goals, size: int, appeal: Mapping[str, float]) -> Basket:
    """At most `size` purchases, none of them idle. `appeal` chooses between those that do equally well."""
    goals = {needs: worth for needs, worth in goals.items() if _fewest_purchases(needs) <= size}
    if not goals:
        return frozenset()
    return _plainest(_solve(_limited_to(_undominated(goals), goals), size), goals, appeal)


def _fewest_purchases(needs: Iterable[Need]) -> float:
    """A lower bound: needs that have no purchase in common must be met separately."""
    counted: set[str] = set()
    fewest = 0.0
    for need in needs:
        purchases = {purchase for way in need for purchase in way}
        if counted.isdisjoint(purchases):
            counted |= purchases
            fewest += min(map(len, need), default=float("inf"))
    return fewest


def _needs_in(goals: Goals) -> Iterable[Need]:
    """In a fixed order, so that a tie falls the same way every time."""
    return dict.fromkeys(need for needs in goals for need in needs)


def _uses(goals: Goals) -> dict[str, set[tuple[Need, Basket]]]:
    """For each purchase: the needs that it helps to meet, and with what else."""
    uses = defaultdict(set)
    for need in _needs_in(goals):
        for way in need:
            for purchase in way:
                uses[purchase].add((need, way - {purchase}))
    return uses


def _undominated(goals: Goals) -> set[str]:
    """Leave out any purchase whose every use another one has too."""
    uses = _uses(goals)
    kept: list[str] = []
    for purchase in sorted(uses, key=lambda name: (-len(uses[name]), name)):
        if not any(uses[purchase] <= uses[other] for other in kept):
            kept.append(purchase)
    return set(kept)


def _limited_to(purchases: set[str], goals: Goals) -> Goals:
    limited: dict[tuple[Need, ...], float] = defaultdict(float)
    for needs, worth in goals.items():
        limited[tuple(tuple(filter(purchases.issuperset, need)) for need in needs)] += worth
    return limited


def _solve(goals: Goals, size: int) -> Basket:
    import highspy  # Only /buy pays for this import.

    model = highspy.Highs()  # type: ignore[no-untyped-call]
    for option, value in _SOLVER_OPTIONS.items():
        model.setOptionValue(option, value)
    bought = {name: model.addBinary() for name in sorted(_uses(goals))}
    model.addConstr(model.qsum(bought.values()) <= size)
    met = {}
    for need in _needs_in(goals):
        terms = []
        for way in need:
            if len(way) == 1:
                terms += [bought[name] for name in way]
            else:
                terms.append(whole := model.addVariable(ub=1))
                model.addConstrs(whole <= bought[name] for name in sorted(way))
        met[need] = model.qsum(terms)
    for needs, worth in goals.items():
        reached = model.addVariable(ub=1, obj=worth)
        model.addConstrs(reached <= met[need] for need in needs)
    model.maximize()
    return frozenset(name for name, value in model.vals(bought).items() if value > 0.5)


def _plainest(basket: Basket, goals: Goals, appeal: Mapping[str, float]) -> Basket:
    """Drop each purchase, or else trade it for the most appealing one, where that loses nothing."""
    uses = _uses(goals)
    reached = [needs for needs in goals if _meets(basket, needs)]
    for purchase in sorted(basket):
        rivals = [other for other in uses if not uses[other].isdisjoint(uses[purchase])]
        rivals.sort(key=lambda name: (-appeal.get(name, 0), len(name), name))
        rest = basket - {purchase}
        trials = (rest, *(rest | {rival} for rival in rivals))
        basket = next(trial for trial in trials if all(_meets(trial, needs) for needs in reached))
    return basket


def _meets(basket: Basket, needs: Iterable[Need]) -> bool:
    return all(any(map(basket.issuperset, need)) for need in needs)
