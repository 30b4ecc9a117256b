"""The map of what a learner has taken, played and mastered."""

from htpy import Node, a, div, h2, li, p, section, span, ul

from rulecore.book import the_book
from rulecore.lessons.exercises import all_chapters, chapters_of, exercises_in
from rulecore.lessons.missions import mission_of
from rulecore.lessons.paths import path
from rulecore.lessons.progress import Standing
from rulecore.lessons.sources import Source
from rulecore.text import plural
from rulecore.ui.learn.mission import endings_found
from rulecore.ui.learn.pieces import link_button, mission_url, path_url
from rulecore.ui.learn.practice import MET, pips
from rulecore.ui.learn.quiz import LearnerPanel
from rulecore.ui.markup import action_button, fold
from rulecore.ui.panel import Action


def mastery_map() -> "MasteryMap":
    """Every source's lessons, mission and chapters, with the visitor's progress in each."""
    return MasteryMap()


class MasteryMap(LearnerPanel):
    _confirming = False

    def do_confirm(self, _action: Action) -> None:
        self._confirming = not self._confirming

    def do_reset(self, _action: Action) -> None:
        self.progress.reset()
        self._confirming = False

    def view(self) -> Node:
        missed = self.progress.count(exercises_in(*all_chapters()), Standing.MISSED)
        review = f"Go over {plural(missed, 'exercise')} that you missed"
        return div(".rc-learn.rc-map")[
            link_button(f"/learn/practice?topic={MET}", review, "primary") if missed else None,
            map(self._source, Source),
            self._reset() if self.progress else None,
        ]

    def _source(self, source: Source) -> Node:
        progress, lessons = self.progress, path(source)
        done = [name for name in lessons if progress.finished(source.key, name)]
        titles = {chapter.url: chapter.title for chapter in the_book().chapters}
        onward = (
            link_button(path_url(source), "Carry on" if done else "Start", "primary")
            if len(done) < len(lessons)
            else link_button(mission_url(source), "Play the mission", "primary")
        )
        return section(".rc-card", data_game=source.colour, id=f"rc-map-{source.key}")[
            h2[source.title],
            p[source.pitch],
            div(".rc-row")[
                onward, span(".rc-muted")[f"{len(done)} of {len(lessons)} lessons done"]
            ],
            p(".rc-muted")[pips(progress, exercises_in(*chapters_of(source)))],
            fold(
                "Every lesson and chapter",
                ul[
                    (
                        _row(path_url(source, name), each.title, "Done ✓" * (name in done))
                        for name, each in lessons.items()
                    ),
                    _row(
                        mission_url(source),
                        f"Mission: {mission_of(source).title}",
                        endings_found(progress, source),
                    ),
                ],
                p(".rc-title")["Practice, chapter by chapter"],
                ul[
                    (
                        _row(
                            f"/learn/practice?topic={chapter}",
                            titles[f"/{chapter}"],
                            pips(progress, exercises_in(chapter)),
                        )
                        for chapter in chapters_of(source)
                    )
                ],
            ),
        ]

    def _reset(self) -> Node:
        if not self._confirming:
            return div[action_button("confirm", "quiet")["Reset my progress"]]
        return div(".rc-card", id="rc-reset")[
            p(tabindex=-1, data_focus=True)[
                "Forget every lesson, answer and mission on this device?"
            ],
            div(".rc-row")[
                action_button("confirm")["Keep them"], action_button("reset")["Forget them"]
            ],
        ]


def _row(href: str, title: str, status: Node) -> Node:
    return li[a(href=href)[title], span(".rc-muted")[status]]
