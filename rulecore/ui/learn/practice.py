"""Questions without end, on one chapter, one source or the whole book."""

from collections.abc import Collection
from random import Random

from htpy import Node, div, form, label, option, p, select, span

from rulecore.lessons.exercises import all_chapters, chapters_of, exercises_in
from rulecore.lessons.progress import Progress, Standing
from rulecore.lessons.sources import Source
from rulecore.ui.learn.quiz import QuizPanel, quiz_view
from rulecore.ui.markup import action_button
from rulecore.ui.panel import Action, Visit

MET = "met"
"""The topic that is every exercise which the learner has already been asked."""


def check_yourself(chapter: str) -> "Drill":
    """Exercises on one chapter, given by its path: `check_yourself("destruction/arson")`."""
    return Drill(exercises_in(chapter))


def practice() -> "Practice":
    """Exercises on a topic that the learner picks, or that the link gives as `?topic=`."""
    return Practice()


def pips(progress: Progress, exercise_ids: Collection[str]) -> Node:
    """A dot for each exercise, filled as far as it is mastered."""
    standings = sorted(map(progress.standing, exercise_ids), reverse=True)
    mastered, missed = standings.count(Standing.MASTERED), standings.count(Standing.MISSED)
    words = f"{mastered} of {len(standings)} mastered" + (f", {missed} missed" if missed else "")
    return span(".rc-pips")[
        span(aria_hidden="true")[(span(class_=each.name.lower()) for each in standings)], words
    ]


class Drill(QuizPanel):
    def __init__(self, exercise_ids: Collection[str] = (), random: Random | None = None) -> None:
        super().__init__(random)
        self.exercise_ids = exercise_ids
        self._asked: list[str] = []
        self._returning = False

    def begin(self, visit: Visit) -> None:
        self.ask_next()

    def ask_next(self) -> None:
        self._asked.append(self.progress.next_of(self.exercise_ids, self._asked, self.random))
        self._returning = self.progress.standing(self._asked[-1]) is Standing.MISSED
        self.ask(self._asked[-1])

    def do_next(self, _action: Action) -> None:
        if self.quiz and self.quiz.mark:
            self.ask_next()

    def view(self) -> Node:
        if not self.quiz:
            return None
        onward = action_button("next", "primary")["Next question"]
        return div(".rc-card.rc-learn")[
            self.above(),
            p(".rc-muted")[pips(self.progress, self.exercise_ids)],
            p(".rc-title")["One that you missed before"] if self._returning else None,
            quiz_view(self.quiz, self.error, onward, focus=self.touched),
        ]

    def above(self) -> Node:
        return None


class Practice(Drill):
    topic = ""

    def begin(self, visit: Visit) -> None:
        self._choose(visit.query.get("topic", MET if self._met() else Source.DESTRUCTION.key))

    def do_topic(self, action: Action) -> None:
        self._choose(action.fields.get("topic", ""))
        self.touched = False  # Arrow keys change the menu, so it must keep the keyboard.

    def above(self) -> Node:
        topics = {source.key: source.title for source in Source}
        if self._met():
            topics = {MET: "All that I have met so far"} | topics
        topics.setdefault(self.topic, "One chapter")
        return form(data_action="topic", data_submit_on_change=True)[
            label(".rc-field")[
                span["Topic"],
                select(name="topic")[
                    (option(value=k, selected=k == self.topic)[v] for k, v in topics.items())
                ],
            ]
        ]

    def _met(self) -> list[str]:
        everything = exercises_in(*all_chapters()) if self.progress else ()
        return [each for each in everything if self.progress.standing(each) is not Standing.NEW]

    def _choose(self, topic: str) -> None:
        if topic == MET:
            self.exercise_ids = self._met() or exercises_in(*all_chapters())
        else:
            chapters = [topic] if "/" in topic else chapters_of(Source.named(topic))
            self.exercise_ids = exercises_in(*chapters)
        self.topic = topic
        self.ask_next()
