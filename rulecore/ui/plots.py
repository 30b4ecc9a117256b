"""Turns a result into the rows of its chart."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from rulecore.rule import Option, Outcome, Result
from rulecore.rule.inputs import as_text
from rulecore.text import figure, percent
from rulecore.ui.markup import field_label
from rulecore.ui.sweep import axis_of, sweep

_MOST_BINS = 40
_MOST_NAMES = 8
_MOST_OPTIONS = 6
_PLAIN = "var(--accent)"


class Bar(NamedTuple):
    """One column or row of a chart, before it is cut into rectangles."""

    name: str
    amount: str
    segments: Sequence[tuple[str, float]]
    """Each part's colour, and its share of the chart's full length."""
    chosen: bool = False
    sets: dict[str, str] | None = None
    """The inputs that a tap on it sets."""


class Plot(NamedTuple):
    kind: str
    title: str
    entries: Sequence[Bar]

    @property
    def bars(self) -> list[dict[str, Any]]:
        rows = []
        for at, entry in enumerate(self.entries):
            low = 0.0
            for colour, share in entry.segments:
                span = {"low": round(low, 4), "high": round(low + share, 4)}
                rows.append({"at": at, **span, "colour": colour, "chosen": entry.chosen})
                low += share
        return rows

    @property
    def labels(self) -> list[dict[str, Any]]:
        return [
            {
                "at": at,
                "name": entry.name,
                "amount": entry.amount,
                "high": round(sum(share for _, share in entry.segments), 4),
                "chosen": entry.chosen,
            }
            for at, entry in enumerate(self.entries)
        ]

    @property
    def text(self) -> str:
        """The chart in words, for those who cannot see it."""
        points = (f"{each.name}: {each.amount}" for each in self.entries if each.amount)
        return f"{self.title}. {'; '.join(points)}"

    def as_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "title": self.title,
            "text": self.text,
            "bars": self.bars,
            "labels": self.labels,
            "sets": [entry.sets for entry in self.entries],
        }


def plot(result: Result, along: str | None = None) -> Plot:
    """The chart that best shows how a choice moves this answer."""
    if options := result.fields.get("options"):
        return Plot("rows", "The choices, side by side", _option_bars(options))
    sample = next(iter(result.outcomes.weights), None)
    if isinstance(sample, int) and not result.rule.plot:
        return Plot("columns", "How likely each result is", _histogram(result))
    axis = axis_of(result, along)
    if axis is None:
        return Plot("rows", "The chance of each outcome", _outcome_bars(result))
    answers = sweep(result, axis)
    if sample is not None and not result.rule.plot:
        title, measured = _odds_along(answers.values())
    else:
        title, measured = _value_along(result, answers.values())
    bars = [
        Bar(axis.shown(value), *bar, value == result.inputs[axis.name], {axis.name: as_text(value)})
        for value, bar in zip(answers, measured, strict=True)
    ]
    return Plot(
        "columns" if axis.numeric else "rows", f"{title}, as “{axis.spec.label}” changes", bars
    )


Measured = list[tuple[str, list[tuple[str, float]]]]


def _odds_along(results: Iterable[Result]) -> tuple[str, Measured]:
    measured = []
    for result in results:
        total = result.outcomes.total
        shares = ((outcome, ways / total) for outcome, ways in result.outcomes.weights.items())
        measured.append((_short_percent(result.success), _segments(shares)))
    return "Chance of success", measured


def _value_along(present: Result, results: Iterable[Result]) -> tuple[str, Measured]:
    numbers = (name for name, value in present.values.items() if not isinstance(value, str | bool))
    name = present.rule.plot or next(numbers, next(iter(present.values)))
    results = list(results)
    amounts = [_number(result.values.get(name, 0)) for result in results]
    floor = min(0, *amounts)
    span = max(0, *amounts) - floor or 1
    # A clear segment lifts each bar to its start, so that a penalty hangs down from zero.
    return field_label(name), [
        (
            _short_amount(result, name),
            [("none", (min(amount, 0) - floor) / span), (_PLAIN, abs(amount) / span)],
        )
        for result, amount in zip(results, amounts, strict=True)
    ]


def _short_amount(result: Result, name: str) -> str:
    """A value that fits over a column on a phone."""
    value = result.values.get(name)
    if isinstance(value, int) and value >= 10**4:
        return f"{value / 10**6:.3g}M" if value >= 999_500 else f"{value / 10**3:.3g}k"
    if isinstance(value, Fraction) and result.shown[name].endswith("%"):
        return _short_percent(value)
    return result.shown.get(name, "–")


def _number(value: float | Fraction | str) -> float:
    return 0 if isinstance(value, str) else float(value)


def _option_bars(options: Sequence[Option]) -> list[Bar]:
    shown = sorted(range(len(options)), key=lambda at: not options[at].chosen)[:_MOST_OPTIONS]
    return [
        Bar(each.label, percent(each.success), _segments(each.odds), each.chosen)
        for each in (options[at] for at in sorted(shown))
    ]


def _outcome_bars(result: Result) -> list[Bar]:
    return [
        Bar(field_label(outcome.key), percent(chance), _segments([(outcome, chance)]), True)
        for outcome, chance in result.outcomes.chances().items()
    ]


def _histogram(result: Result) -> list[Bar]:
    weights, total = result.outcomes.weights, result.outcomes.total
    # The far tails of a big roll would be most of the chart, and too thin to see.
    floor = max(weights.values()) // 2000 if len(weights) > _MOST_BINS else 0
    totals = [value for value, ways in weights.items() if ways > floor]
    width = -(-len(totals) // _MOST_BINS)
    bins: defaultdict[int, int] = defaultdict(int)
    for at, value in enumerate(totals):
        bins[totals[at - at % width]] += weights[value]
    tallest = max(bins.values())
    every = -(-len(bins) // _MOST_NAMES)
    return [
        Bar(
            figure(value) if at % every == every // 2 else "",
            _short_percent(Fraction(ways, total)) if at % every == every // 2 else "",
            [(_PLAIN, ways / tallest)],
            True,
        )
        for at, (value, ways) in enumerate(bins.items())
    ]


def _segments(odds: Iterable[tuple[Outcome, float | Fraction]]) -> list[tuple[str, float]]:
    return [(f"var(--tone-{each.tone.name.lower()})", float(share)) for each, share in odds]


def _short_percent(chance: Fraction) -> str:
    """A whole percentage, to fit over a column on a phone."""
    whole = int(chance * 100 + Fraction(1, 2))
    return "<1%" if whole == 0 < chance else ">99%" if whole == 100 and chance < 1 else f"{whole}%"
