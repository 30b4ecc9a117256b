"""Crib sheets and worksheets, laid out for paper."""

from htpy import (
    Node,
    a,
    b,
    button,
    div,
    form,
    h2,
    h3,
    input,
    label,
    li,
    ol,
    option,
    p,
    section,
    select,
    span,
    ul,
)

from rulecore.lessons.handouts import MOST_SHEETS, Section, crib, worksheet_questions
from rulecore.lessons.questions import Question
from rulecore.lessons.sources import Source
from rulecore.rule import Input, Parameter
from rulecore.ui.learn.pieces import dice_view
from rulecore.ui.learn.quiz import LearnerPanel
from rulecore.ui.markup import data_table, problem, working_list
from rulecore.ui.panel import Action, Panel, Visit

_SHEET_NUMBER = Parameter("sheet", int, Input("Sheet number", 1, MOST_SHEETS))


def crib_sheet(source: str) -> Panel:
    """One source's rules on one page."""
    return Panel(crib_view(source))


def crib_view(source: str) -> Node:
    found = Source.named(source)
    anchor = f"crib-{found.key}"
    return section(".rc-crib", id=anchor, data_game=found.colour)[
        h2[found.title],
        a(".rc-button.rc-on-screen", href=f"#{anchor}")["Print only this one"],
        p(".rc-picked.rc-on-screen")["Your browser's Print command now prints this sheet alone."],
        map(_section, crib(found)),
    ]


def _section(part: Section) -> Node:
    tables = (table.rows() for table in part.tables)
    return [
        h3[part.title],
        ul[(li[line] for line in part.text())] if part.lines else None,
        (data_table(headings, rows) for headings, *rows in tables),
    ]


def worksheet() -> "Worksheet":
    """Questions to print, and their key. A link may give `?source=` and `&sheet=`."""
    return Worksheet()


class Worksheet(LearnerPanel):
    source, number = Source.DESTRUCTION, 1

    def begin(self, visit: Visit) -> None:
        self.do_make(Action(visit.query))

    def do_make(self, action: Action) -> None:
        source = Source.named(action.fields.get("source", self.source.key))
        self.number = _SHEET_NUMBER.read(action.fields.get("sheet", self.number))
        self.source = source

    def view(self) -> Node:
        questions = worksheet_questions(self.source, self.number)
        title = f"{self.source.title}, sheet {self.number}"
        return div(".rc-learn.rc-worksheet", data_game=self.source.colour)[
            div(".rc-on-screen")[self._form(), problem(self.error)],
            section(".rc-questions")[h2[title], ol[map(_question, questions)]],
            section(".rc-key")[
                h2[f"Answer key: {title}"],
                ol[(li[b[each.solution], working_list(each.working)] for each in questions)],
            ],
        ]

    def _form(self) -> Node:
        link = f"?source={self.source.key}&sheet={self.number}"
        return form(".rc-row", data_action="make", data_submit_on_change=True)[
            label(".rc-field")[
                span["Rules"],
                select(name="source")[
                    (option(value=s.key, selected=s is self.source)[s.title] for s in Source)
                ],
            ],
            label(".rc-field")[
                span[_SHEET_NUMBER.spec.label],
                input(type="number", name="sheet", min=1, max=MOST_SHEETS, value=self.number),
            ],
            button(".rc-button.quiet", type="button", data_copy=link)["Copy a link"],
        ]


def _question(question: Question) -> Node:
    return li[
        p[question.prompt],
        dice_view(question.rolls, unread=True) if question.rolls else None,
        ul(".rc-ticklist")[(li[each] for each in question.options)]
        if question.options
        else p(".rc-blank")["Answer:"],
    ]
