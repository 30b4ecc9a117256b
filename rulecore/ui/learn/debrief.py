"""A finished mission, with luck and judgement set apart."""

from fractions import Fraction
from urllib.parse import urlencode

from htpy import Node, a, b, div, h3, i, li, ol, p, span, ul

from rulecore.book import the_book
from rulecore.lessons.cases import Case
from rulecore.lessons.missions import Mission, Move
from rulecore.lessons.runs import Debrief, Review
from rulecore.rule.inputs import as_text
from rulecore.text import percent
from rulecore.ui.answers import options_table
from rulecore.ui.markup import fold

_SMALL_LOSS = Fraction(1, 20)
"""Choices that together give away less than this were sound."""


def _points(change: Fraction) -> str:
    """A change in a chance: “+12.5 points”."""
    size = percent(abs(change)).removesuffix("%")
    if size in ("0", "<0.1"):
        return "next to nothing" if change else "nothing"
    return f"{'−' if change < 0 else '+'}{size} points"


def _verdict(story: Debrief) -> str:
    won = story.start + story.judgement + story.luck == 1
    if -story.judgement < _SMALL_LOSS:
        return "You chose well, and it paid." if won else "You chose well. This was bad luck."
    if won:
        return "You won, but the dice made up for your choices."
    if story.judgement < story.luck:
        return "Your choices cost you more than the dice did."
    return "The dice cost you the most, but better choices were open."


def debrief_view(mission: Mission, story: Debrief) -> Node:
    return div(".rc-debrief")[
        h3["Luck or judgement?"],
        p(".rc-sentence")[_verdict(story)],
        p[
            f"With the best choices, this mission is won {percent(story.start)} of the time. ",
            "Your choices moved that chance by ",
            b[_points(story.judgement)],
            ", and the dice by ",
            b[_points(story.luck)],
            ".",
        ],
        p(".rc-muted")["Each bar is the chance of a win with that choice and the best ones after."],
        ol[(li[_review(mission, each)] for each in story.reviews)],
    ]


def _review(mission: Mission, review: Review) -> Node:
    step, best = review.step, review.chances[0][1]

    def label(move: Move) -> str:
        return mission.say(move.choice.label, step.before, move.case)

    def bar(move: Move, chance: Fraction) -> Node:
        tags = ["your choice"] * (move is step.move) + ["best"] * (chance == best)
        return li(
            class_="tone-good" if chance == best else "tone-mixed",
            style=f"--after-1000:{float(chance):.1%}",
        )[
            span[label(move), b[f" ({', '.join(tags)})"] if tags else None],
            b[percent(chance)],
            div[i],
        ]

    choice = (
        f"Lost by your choice: {_points(review.judgement).lstrip('−')}. "
        if len(review.chances) > 1
        else ""
    )
    rolled = step.play and step.play.rolls
    return [
        p[b[label(step.move)], ". ", mission.tell(step)],
        ul(".rc-bars")[(bar(*each) for each in review.chances)] if choice else None,
        p(".rc-muted")[choice, f"From the dice: {_points(review.luck)}." if rolled else None],
        _advice(review.planner) if review.planner else None,
    ]


def _advice(planner: Case) -> Node:
    result = planner.result
    inputs = {name: as_text(value) for name, value in planner.inputs.items()}
    url = the_book().chapter_of(planner.rule).url
    return fold(
        f"What “{result.rule.title}” advises here",
        p[result.sentence],
        options_table(result.fields.get("options", ())),
        p(".rc-muted")["It looks at this scene alone, and may weigh ways that were not on offer."],
        a(".rc-button", href=f"{url}?{urlencode({'rule': planner.rule} | inputs)}")[
            "Open it with these numbers"
        ],
    )
