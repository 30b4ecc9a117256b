"""What one learner has done, and which exercise they should meet next."""

from collections.abc import Callable, Collection, Mapping, Sequence
from enum import IntEnum
from random import Random

PREFIX = "learn:"
BREATHER = 2
"""The questions that pass before an exercise may come again."""


class Standing(IntEnum):
    """How well an exercise is known. The lowest is asked first."""

    MISSED = 0
    NEW = 1
    KNOWN = 2
    MASTERED = 3


class Progress:
    """A view of the learner's stored texts, which reports each change to `save`.

    Every fact has a key of its own, so two open pages never overwrite each other's work.
    """

    def __init__(self, stored: Mapping[str, str], save: Callable[[str, str | None], None]) -> None:
        self._stored = {key: value for key, value in stored.items() if key.startswith(PREFIX)}
        self._save = save

    def __bool__(self) -> bool:
        return bool(self._stored)

    def recall(self, key: str) -> str:
        return self._stored.get(PREFIX + key, "")

    def keep(self, key: str, value: str) -> None:
        self._stored[PREFIX + key] = value
        self._save(PREFIX + key, value)

    def reset(self) -> None:
        while self._stored:
            self._save(self._stored.popitem()[0], None)

    def finish(self, *names: str) -> None:
        """Note a lesson that was taken, or an ending that was reached."""
        self.keep("/".join(("done", *names)), "yes")

    def finished(self, *names: str) -> bool:
        return bool(self.recall("/".join(("done", *names))))

    def standing(self, exercise_id: str) -> Standing:
        return Standing.__members__.get(self.recall(exercise_id), Standing.NEW)

    def answered(self, exercise_id: str, *, right: bool, hinted: bool = False) -> None:
        """Two right answers running, the second without a hint, master an exercise."""
        before = self.standing(exercise_id)
        if not right:
            after = Standing.MISSED
        elif before < Standing.KNOWN:
            after = Standing.KNOWN
        else:
            after = before if hinted else Standing.MASTERED
        self.keep(exercise_id, after.name)

    def count(self, exercise_ids: Collection[str], standing: Standing) -> int:
        return sum(self.standing(each) is standing for each in exercise_ids)

    def next_of(self, exercise_ids: Collection[str], asked: Sequence[str], random: Random) -> str:
        """The least known exercise, leaving out those that have just been asked."""
        breather = min(BREATHER, len(exercise_ids) - 1)
        rested = [each for each in exercise_ids if each not in asked[::-1][:breather]]
        return min(random.sample(rested, len(rested)), key=self.standing)
