"""A job as a column of cards, which show where it goes wrong and are also its editor.

A picture can only set inputs, so every button and form carries the whole plan as it would become.
A form's fields are all called `steps`, and the page joins them in order.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate, groupby
from typing import Any

import htpy
from htpy import Node, b, button, details, div, form, label, li, ol, p, span, summary

from rulecore.planning.job_flow import Ending, Review, StepOdds
from rulecore.planning.job_steps import (
    MAX_STEPS,
    MAX_TITLE,
    SETTINGS,
    Job,
    Role,
    Step,
    example_step,
    step_rules,
)
from rulecore.rule import Parameter, Result
from rulecore.rule.inputs import as_text
from rulecore.text import percent, plural, slug
from rulecore.ui.markup import fold, tone_class
from rulecore.ui.pictures import picture, setting

_HEADINGS = {"gurps": "GURPS"}
_ANY_TASK = "gurps.bad skill=12 called=A task guarded=yes"


@picture("plan.job")
def job_cards(result: Result) -> Node:
    steps: tuple[Step, ...] = result.inputs["steps"].steps
    review: Review = result.fields["review"]
    lost = accumulate(odds.stops_job for odds in review.steps)
    cards = (
        li(class_={"weakest": at == review.weakest})[
            details(id=_card_id(steps, at))[
                summary[_overview(steps, at, review, 1 - lost_so_far)],
                _editor(steps, at),
                _arrangers(steps, at),
            ]
        ]
        for at, lost_so_far in enumerate(lost)
    )
    return div(".rc-job")[
        p(".rc-muted")["Each bar shows how much of the job is still alive. Tap a step to edit it."],
        ol[cards],
        _adder(steps),
    ]


def _card_id(steps: Sequence[Step], at: int) -> str:
    """It goes by the rule and not the place, so that an open card stays open when it is moved."""
    rule = steps[at].rule
    return f"job-{slug(rule.id)}-{sum(step.rule is rule for step in steps[: at + 1])}"


def _overview(steps: Sequence[Step], at: int, review: Review, alive: Fraction) -> Node:
    step, odds = steps[at], review.steps[at]
    shares = zip(Ending, (alive, odds.fails_job, odds.disaster), strict=True)
    return [
        b[f"{at + 1}. {step.title}"],
        span(".rc-job-alive")[percent(alive)],
        span(".rc-job-bar", aria_hidden="true")[
            (
                span(class_=tone_class(ending.tone), style=f"width: {float(share):.2%}")
                for ending, share in shares
            )
        ],
        span(".rc-muted")[
            at == review.weakest and b["Weakest link. "],
            " · ".join([*_part_played(steps, at), *_chances(odds)]),
        ],
    ]


def _part_played(steps: Sequence[Step], at: int) -> Iterator[str]:
    step = steps[at]
    if step.role is Role.FALLBACK and at:
        yield f"Only if step {at} fails"
    if step.role is Role.DISTRACTION:
        helps = any(later.guarded and later.inputs["bad"] for later in steps[at + 1 :])
        yield f"Erases {step.eases} from BAD" if helps else "No later step gains from it"
    if step.guarded and any(earlier.role is Role.DISTRACTION for earlier in steps[:at]):
        yield "Gains from the distraction"
    if step.tries > 1:
        yield plural(step.tries, "try", "tries")


def _chances(odds: StepOdds) -> Iterator[str]:
    if not odds.rolled:
        yield "Never reached"
        return
    yield f"Succeeds {percent(odds.succeeds / odds.rolled)}"
    if odds.stops_job:
        disaster = f" ({percent(odds.disaster)} in disaster)" if odds.disaster else ""
        yield f"Ends {percent(odds.stops_job)} of jobs{disaster}"


def _editor(steps: tuple[Step, ...], at: int) -> Node:
    step = steps[at]
    settings = [
        each for each in SETTINGS.arguments if each.name != "guarded" or "bad" in step.inputs
    ]
    values = step.inputs | step.settings
    parameters = [*step.rule.arguments, *settings]
    folded = [each for each in parameters if each.spec.rare and each.applies(values)]
    shown = [each for each in parameters if each not in folded and each.applies(values)]
    # Another box may make one of these apply, and then it must have a value.
    waiting = (each for each in parameters if each.spec.needed and not each.applies(values))
    return form(data_action="set", data_submit_on_change=True)[
        p(".rc-muted")[f"{step.rule.title}. {step.rule.summary}"],
        _text(f"{Job(steps[:at])}; {step.rule.id}" if at else step.rule.id),
        _fields(shown, values),
        fold("More options", _fields(folded, values), name=f"{_card_id(steps, at)}-more")
        if folded
        else None,
        (_text(f"{each.name}?={as_text(each.spec.example)}") for each in waiting),
        _text(f"; {Job(steps[at + 1 :])}"),
    ]


def _fields(parameters: Sequence[Parameter], values: dict[str, Any]) -> Node:
    return div(".rc-job-fields")[
        (
            [
                _text(f"{each.name}{'?' if each.spec.when else ''}="),
                label(".rc-field")[span[each.spec.label], _box(each, values[each.name])],
            ]
            for each in parameters
        )
    ]


def _box(parameter: Parameter, value: object) -> Node:
    spec, needed = parameter.spec, not parameter.optional or parameter.spec.needed
    choices = {False: "No", True: "Yes"} if parameter.kind is bool else parameter.choices
    if choices:
        return htpy.select(name="steps")[
            not needed and htpy.option(value="")["Not given"],
            (
                htpy.option(value=as_text(choice), selected=choice == value)[title]
                for choice, title in choices.items()
            ),
        ]
    if parameter.numeric and not spec.parse:
        return htpy.input(
            name="steps",
            value=as_text(value),
            type="number",
            min=as_text(spec.low),
            max=as_text(spec.high),
            step="1" if parameter.kind is int else "any",
            required=needed,
        )
    return htpy.input(
        name="steps",
        value=as_text(value),
        type="text",
        pattern="[^;=]*",
        title="Any text without ; or =",
        maxlength=MAX_TITLE if parameter.name == "called" else None,
    )


def _text(piece: str) -> Node:
    return htpy.input(type="hidden", name="steps", value=piece)


def _arrangers(steps: tuple[Step, ...], at: int) -> Node:
    step, others = steps[at], steps[:at] + steps[at + 1 :]

    def placed(where: int) -> tuple[Step, ...]:
        return (*others[:where], step, *others[where:]) if 0 <= where <= len(others) else ()

    plans = {"Move up": placed(at - 1), "Move down": placed(at + 1), "Remove": others}
    return div(".rc-row")[
        (
            button(".rc-button.quiet", setting(steps=Job(plan)), type="button")[title]
            for title, plan in plans.items()
            if plan
        )
    ]


def _adder(steps: tuple[Step, ...]) -> Node:
    if len(steps) == MAX_STEPS:
        return p(".rc-muted")[f"A job has {MAX_STEPS} steps at most."]
    return form(".rc-job-add", data_action="set")[
        _text(f"{Job(steps)};"),
        label(".rc-field")[
            span["Another step"],
            htpy.select(name="steps")[
                htpy.option(value=_ANY_TASK)["Any GURPS task"], _every_roll()
            ],
        ],
        button(".rc-button")["Add"],
    ]


@cache
def _every_roll() -> Node:
    return [
        htpy.optgroup(label=_HEADINGS.get(prefix, prefix.capitalize()))[
            [
                htpy.option(value=str(example_step(rule)))[rule.title]
                for rule in sorted(rules, key=lambda rule: rule.title)
            ]
        ]
        for prefix, rules in groupby(step_rules(), lambda rule: rule.id.partition(".")[0])
    ]
