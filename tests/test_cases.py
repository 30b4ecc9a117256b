"""The pinned rules against right answers that were worked out apart from this code."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import rulecore

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["rule"])
def test_pinned_case(case):
    result = rulecore.calc(case["rule"], **case["inputs"])
    for name, expected in case["values"].items():
        if isinstance(expected, float):
            assert float(result.values[name]) == pytest.approx(expected, abs=1e-9)
        else:
            assert result.values[name] == Fraction(expected)
    if "odds" in case:
        assert result.odds == {name: Fraction(odds) for name, odds in case["odds"].items()}
