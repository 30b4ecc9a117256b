import pytest

from rulecore.lessons.cases import Case
from rulecore.lessons.handouts import bands, crib, worksheet_questions
from rulecore.lessons.sources import Source


def test_bands_give_the_critical_table():
    totals = [total for total, _ in bands(Case(rule="epic.critical"))]
    assert totals == ["Roll", "2–6", "7–9", "10", "11", "12"]


def test_the_crib_sheet_squares_the_charges():
    rows = [
        row for part in crib(Source.DESTRUCTION) for table in part.tables for row in table.rows()
    ]
    assert ["Sticks", *(str(n * n) for n in range(1, 10))] in rows


@pytest.mark.parametrize("source", Source)
def test_a_sheet_number_always_gives_the_same_questions(source):
    def sheet(number):
        return [
            (each.prompt, each.rolls, each.solution) for each in worksheet_questions(source, number)
        ]

    assert sheet(7) == sheet(7) != sheet(8)
