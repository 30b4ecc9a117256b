"""Exact odds from cold, against icepool and lea.

Each figure is the median of the first answers of fresh processes. Imports are left out for every
engine, and so is building the validators of the rule's inputs.
"""

import sys
from collections.abc import Callable
from fractions import Fraction
from importlib import import_module
from statistics import median
from subprocess import check_output
from time import perf_counter

import rulecore
from benchmarks.report import heading, row

RUNS = 9
PROBLEMS = "contest", "big_roll", "embers", "collapse"


def engines(problem: str) -> dict[str, Callable[[], Fraction | float]]:
    case = import_module(f"benchmarks.rivals.{problem}")
    rulecore.find_rule(case.RULE).read(case.INPUTS)
    return {
        "rulecore": lambda: rulecore.calc(case.RULE, **case.INPUTS).odds[case.OUTCOME]
    } | case.RIVALS


def cold_seconds(problem: str, engine: str) -> float:
    command = [sys.executable, "-m", "benchmarks.engines", problem, engine]
    return median(float(check_output(command)) for _ in range(RUNS))


def measure() -> None:
    heading("Problem", "Engine", "Time", "rulecore is faster by")
    for problem in PROBLEMS:
        answers = {name: solve() for name, solve in engines(problem).items()}
        assert all(abs(answer - answers["rulecore"]) < 1e-9 for answer in answers.values()), answers
        seconds = {name: cold_seconds(problem, name) for name in answers}
        for name, taken in seconds.items():
            row(problem, name, f"{taken * 1000:.2f} ms", f"{taken / seconds['rulecore']:.1f}×")


if __name__ == "__main__":
    solve = engines(sys.argv[1])[sys.argv[2]]
    start = perf_counter()
    solve()
    print(perf_counter() - start)
