"""Exact probability distributions, as whole-number weights."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from math import lcm
from typing import Generic, TypeVar

T_co = TypeVar("T_co", covariant=True)
Other = TypeVar("Other")
Mapped = TypeVar("Mapped")


class Distribution(Generic[T_co]):
    """Each possible value, with the number of ways that it comes up."""

    __slots__ = ("total", "weights")

    def __init__(self, weights: Mapping[T_co, int]) -> None:
        self.weights = weights
        self.total = sum(weights.values())

    def __repr__(self) -> str:
        return f"Distribution({dict(self.weights)})"

    def map(self, read: Callable[[T_co], Mapped]) -> "Distribution[Mapped]":
        """The distribution of `read(value)`, with equal readings merged."""
        merged: defaultdict[Mapped, int] = defaultdict(int)
        for value, weight in self.weights.items():
            merged[read(value)] += weight
        return Distribution(dict(merged))

    def combine(
        self, other: "Distribution[Other]", join: Callable[[T_co, Other], Mapped]
    ) -> "Distribution[Mapped]":
        """The distribution of `join(a, b)` for independent `a` and `b`."""
        merged: defaultdict[Mapped, int] = defaultdict(int)
        others = other.weights.items()
        for value, weight in self.weights.items():
            for other_value, other_weight in others:
                merged[join(value, other_value)] += weight * other_weight
        return Distribution(dict(merged))

    def then(self, follow: "Callable[[T_co], Distribution[Mapped]]") -> "Distribution[Mapped]":
        """The distribution after a second stage, which depends on this one's value."""
        stages = [(weight, follow(value)) for value, weight in self.weights.items()]
        common = lcm(*{stage.total for _, stage in stages})
        merged: defaultdict[Mapped, int] = defaultdict(int)
        for weight, stage in stages:
            scale = weight * (common // stage.total)
            for value, ways in stage.weights.items():
                merged[value] += scale * ways
        return Distribution(dict(merged))

    def chance(self, happens: Callable[[T_co], object]) -> Fraction:
        """The chance of a value for which `happens` is true."""
        ways = sum(weight for value, weight in self.weights.items() if happens(value))
        return Fraction(ways, self.total)

    def mean(self, amount: Callable[[T_co], int | Fraction]) -> Fraction:
        """The expected `amount`."""
        weighted = sum(amount(value) * weight for value, weight in self.weights.items())
        return Fraction(weighted, self.total)

    def chances(self) -> dict[T_co, Fraction]:
        """The chance of each value."""
        return {value: Fraction(weight, self.total) for value, weight in self.weights.items()}


def sum_of_dice(count: int, sides: int) -> Distribution[int]:
    """The total of `count` dice numbered from 1.

    The weights are the coefficients of P = ((1 − x^sides) / (1 − x))^count. Comparing P with its
    derivative gives each from three earlier ones, so the work is linear in the number of totals.
    """
    span = count * (sides - 1)
    ways = [0] * sides + [1]  # The zeros stand for totals below the least.
    for k in range(span):
        ways.append(
            (
                (count + k) * ways[-1]
                + (k + 1 - sides - count * sides) * ways[-sides]
                + (span + sides - k) * ways[-sides - 1]
            )
            // (k + 1)
        )
    return Distribution(dict(enumerate(ways[sides:], start=count)))
