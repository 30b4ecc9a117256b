"""A lesson's prediction: asking for it, and setting it against the rules' answer."""

from typing import NamedTuple

from htpy import Node, button, div, form, input, label, span

from rulecore.errors import InputError
from rulecore.lessons.paths import Lesson
from rulecore.lessons.questions import read_number
from rulecore.text import figure
from rulecore.ui.markup import action_button

_NOTCHES = 20
"""The steps of a guess's slider. A guess within one step of the truth is close."""


class Guess(NamedTuple):
    said: str
    verdict: str
    """Kept back until the dice have had their say."""


def read_guess(lesson: Lesson, given: str) -> Guess:
    """Raises `InputError` if it is not one of the picks, or not a number."""
    if lesson.picks:
        if given not in _labels(lesson):
            raise InputError("Pick one of the answers.")
        right = given == lesson.say(lesson.best_pick.label)
        return Guess(f"You picked “{given}”.", "That is right." if right else "It is the other.")
    number = read_number(given)
    said, error = f"You guessed {figure(number)}{'%' * lesson.has_dice}.", number - lesson.truth
    if abs(error) * _NOTCHES <= lesson.most:
        return Guess(said, "That is close." if error else "That is exactly right.")
    return Guess(said, "It is less than that." if error > 0 else "It is more than that.")


def guess_form(lesson: Lesson) -> Node:
    """Buttons or a slider, which call `do_guess`."""
    picks = [action_button("guess", guess=each)[each] for each in _labels(lesson)]
    return div(".rc-choices")[picks] if picks else _slider(lesson)


def _labels(lesson: Lesson) -> list[str]:
    return [lesson.say(pick.label) for pick in lesson.picks]


def _slider(lesson: Lesson) -> Node:
    step = lesson.most // _NOTCHES
    return form(".rc-guess", data_action="guess")[
        label(".rc-field")[
            span["Drag to your guess, in percent" if lesson.has_dice else "Drag to your guess"],
            input(type="range", name="guess", min=0, max=lesson.most, step=step, value=0),
        ],
        div(".rc-ticks", aria_hidden="true")[
            (span[tick] for tick in range(0, lesson.most + 1, 2 * step))
        ],
        button(".rc-button.primary")["That is my guess"],
    ]
