"""Times a 19-dice Embers check, from cold, against icepool and lea.

Run `python benchmarks/genesys_engines.py`. The other two get the fastest form that we know: each
face is one integer, with net Success, net Advantage and Despair in separate digits.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial, reduce
from operator import add
from statistics import median
from subprocess import check_output
from sys import argv, executable
from time import process_time

import icepool
import lea

import rulecore
from rulecore.catalog import find_rule
from rulecore.genesys.faces import Die

RUNS = 7
INPUTS = {
    "intellect": 5,
    "mechanics": 3,
    "explosive": "thermobaric",
    "charges": 12,
    "minutes": 2,
    "upgrades": 2,
    "extra_boost": 3,
}
POOL = {Die.BOOST: 3, Die.SETBACK: 4, Die.ABILITY: 2, Die.PROFICIENCY: 3, Die.CHALLENGE: 7}
BASE = 100

Odds = dict[str, Fraction]


def packed(die: Die) -> Counter[int]:
    tallies = (face.tally for face in die.faces)
    return Counter((t.despair * BASE + t.advantage) * BASE + t.successes for t in tallies)


def outcome(total: int) -> str:
    rest, successes = divmod(total + BASE // 2 * (BASE + 1), BASE)
    despairs, advantage = divmod(rest, BASE)
    if despairs:
        return "premature"
    if successes > BASE // 2:
        return "works"
    return "wasted" if advantage <= BASE // 2 - 2 else "dud"


def odds_of(weights: Iterable[tuple[int, float]]) -> Odds:
    ways: Counter[str] = Counter()
    for total, weight in weights:
        ways[outcome(total)] += weight
    return {name: Fraction(weight) / Fraction(ways.total()) for name, weight in ways.items()}


def batches(grouped: bool) -> list[tuple[Die, int]]:
    """The pool as groups of like dice, or one die at a time. Either may be the faster."""
    return list(POOL.items()) if grouped else [(die, 1) for die in Counter(POOL).elements()]


def with_icepool(grouped: bool) -> Odds:
    dice = (count @ icepool.Die(packed(die)) for die, count in batches(grouped))
    return odds_of(reduce(add, dice).items())


def with_lea(grouped: bool) -> Odds:
    # Floats are lea's fastest numbers, so it alone is excused from being exact.
    dice = (lea.pmf(packed(die), prob_type="f").times(count) for die, count in batches(grouped))
    total = reduce(lambda a, b: (a + b).new(), dice)
    return odds_of(zip(total.support(), total.ps(), strict=True))


def with_rulecore() -> Odds:
    return rulecore.calc("embers.set-charges", **INPUTS).odds


ENGINES: dict[str, Callable[[], Odds]] = {
    "rulecore": with_rulecore,
    "icepool, grouped": partial(with_icepool, grouped=True),
    "icepool, singly": partial(with_icepool, grouped=False),
    "lea, grouped": partial(with_lea, grouped=True),
    "lea, singly": partial(with_lea, grouped=False),
}


def first_call_seconds(name: str) -> float:
    """The first odds that this process works out. Imports are not counted for any engine."""
    find_rule("embers.set-charges").read(INPUTS)
    start = process_time()
    ENGINES[name]()
    return process_time() - start


def main() -> None:
    exact, rounded = with_rulecore(), with_lea(grouped=True)
    assert exact == with_icepool(grouped=True)
    assert all(abs(rounded[name] - chance) < 1e-9 for name, chance in exact.items())
    seconds = {
        name: median(float(check_output([executable, __file__, name])) for _ in range(RUNS))
        for name in ENGINES
    }
    for name, taken in seconds.items():
        print(f"{name:18}{taken * 1000:8.1f} ms{taken / seconds['rulecore']:8.1f}×")


if __name__ == "__main__":
    if len(argv) > 1:
        print(first_call_seconds(argv[1]))
    else:
        main()
