"""Exact odds over many turns, for which walking every branch of the steps would be too slow.

Each throw's odds come from the rule that makes it, once. They are then applied to whole tables of
states, in which every fallen building is the same state.
"""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache, partial

from rulecore.dice import Dice, Distribution, ExactDice
from rulecore.epic.assault import Charge, Combat, blows, roll_off
from rulecore.epic.buildings import UNDAMAGED, Building, Damage, burn, falls_at, suffer
from rulecore.epic.criticals import critical, find_criticals, take_critical
from rulecore.epic.rulings import SEVERAL_FIRES

States = Distribution[Damage]
Attack = Callable[[Dice], Damage]
"""Rolls for the harm done by one detachment's fire."""
Phase = Callable[[Damage], States]
"""What may become of a building in some part of a turn."""

FALLEN = Damage(fallen=True)


def fallen_chance(states: States) -> Fraction:
    return Fraction(states.weights.get(FALLEN, 0), states.total)


def certainly(damage: Damage) -> States:
    return Distribution({_merged(damage): 1})


class Forecast:
    """The odds for one kind of building, under one set of house rules.

    With `one_turn`, new fires go uncounted: they have no time to burn, and multiply the states.
    """

    def __init__(
        self, building: Building, house: frozenset[str], *, one_turn: bool = False
    ) -> None:
        self.building = building
        self._dice = ExactDice(house)
        self._critical_harms = self._dice.odds(critical).map(lambda hit: hit.harm)
        if one_turn:
            self._critical_harms = self._critical_harms.map(lambda harm: harm._replace(fires=0))
        self._after_critical = cache(self._take_critical)

    def shooting(self, attacks: Iterable[Attack]) -> States:
        """The harm from one turn of these attacks, with their criticals resolved."""
        states = certainly(UNDAMAGED)
        for attack in attacks:
            states = states.combine(self._tested(self._dice.odds(attack)), self._suffer)
        return self._resolved(states)

    def burning(self, damage: Damage) -> Damage:
        return _merged(burn(self._dice, self.building, damage))

    def harmed_by(self, harms: States) -> Phase:
        """The phase in which a building takes one of these harms."""
        return cache(lambda damage: self._at_turn_end(harms, damage))

    def assaulted_by(self, charge: Charge) -> Phase:
        """The phase in which a building is charged, and the criticals are resolved."""
        dice = self._dice

        @cache
        def harms(lead: int) -> States:
            if not lead:  # Ties alone brought it down.
                return certainly(UNDAMAGED)
            return self._tested(dice.odds(lambda dice: blows(dice, charge, lead)))

        @cache
        def struck(combat: Combat) -> States:
            if combat.decided:
                return harms(combat.lead).map(partial(self._suffer, combat.damage))
            rounds = dice.odds(lambda dice: roll_off(dice, combat, self.building, charge))
            return rounds.then(struck)

        @cache
        def without_fires(markers: int) -> States:
            return self._resolved(struck(Combat(Damage(markers))))

        @cache
        def phase(damage: Damage) -> States:
            if damage.fallen:
                return certainly(damage)
            # Old fires play no part in a combat, so one reckoning serves any number of them.
            return self._at_turn_end(without_fires(damage.markers), Damage(fires=damage.fires))

        return phase

    def turn(self, states: States, phase: Phase) -> States:
        """The fires burn, and then the phase is played."""
        return states.map(self.burning).then(phase)

    def falling(self, start: Damage, harms: States, turns: int) -> Iterator[Fraction]:
        """The chance of a fall by the end of each turn, if every turn brings one of `harms`."""
        if start.fallen or SEVERAL_FIRES.switched(self._dice):
            states, phase = certainly(start), self.harmed_by(harms)
            for _ in range(turns):
                states = self.turn(states, phase)
                yield fallen_chance(states)
            return
        # Where fires add up, a harm is worth its markers and one for each turn that each of its
        # fires has left. One number then stands for the state. Counting back from the last turn
        # makes each longer siege the one before it, with an earlier turn put in front.
        room = falls_at(self._dice, self.building) - start.markers
        survivable = [
            (h.markers, h.fires, ways) for h, ways in harms.weights.items() if not h.fallen
        ]
        standing, total = {0: 1}, 1
        for turns_left in range(turns):
            room -= start.fires
            tolls = sorted([(markers + fires * turns_left, n) for markers, fires, n in survivable])
            standing, total = _sums_below(room, standing, tolls), total * harms.total
            yield Fraction(total - sum(standing.values()), total)

    def _suffer(self, damage: Damage, harm: Damage) -> Damage:
        return _merged(suffer(self._dice, self.building, damage, harm))

    def _at_turn_end(self, harms: States, damage: Damage) -> States:
        """Add a turn's last harm. Buildings that their fires are about to fell are all alike."""
        limit = falls_at(self._dice, self.building)
        doomed = Damage(limit - 1, fires=1)
        states = harms.map(partial(self._suffer, damage))
        return states.map(lambda each: doomed if each.markers + each.fires >= limit else each)

    def _tested(self, harms: States) -> States:
        return harms.then(lambda harm: self._dice.odds(lambda dice: find_criticals(dice, harm)))

    def _resolved(self, states: States) -> States:
        """Roll the waiting criticals, longest queue first, so that no state is visited twice."""
        for waiting in range(max(each.criticals for each in states.weights), 0, -1):
            states = states.then(partial(self._one_critical, waiting))
        return states

    def _one_critical(self, waiting: int, damage: Damage) -> States:
        return self._after_critical(damage) if damage.criticals == waiting else certainly(damage)

    def _take_critical(self, damage: Damage) -> States:
        take = partial(take_critical, self._dice, self.building, damage)
        return self._critical_harms.map(take).map(_merged)


def _merged(damage: Damage) -> Damage:
    return FALLEN if damage.fallen else damage


def _sums_below(room: int, ways: dict[int, int], tolls: list[tuple[int, int]]) -> dict[int, int]:
    """The ways to each total under `room`, after adding one of the tolls, which are in order."""
    sums: dict[int, int] = {}
    for so_far, before in ways.items():
        for toll, more in tolls:
            if (total := so_far + toll) >= room:
                break
            sums[total] = sums.get(total, 0) + before * more
    return sums
