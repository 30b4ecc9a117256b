"""“Everyone, roll Perception”: filling a general rule from any entry on the party's sheets."""

from collections.abc import Iterable
from dataclasses import replace

from rulecore.rule import Input, Parameter, Rule
from rulecore.table.characters import Character, System
from rulecore.table.characters.character import ATTRIBUTES
from rulecore.table.events import Texts
from rulecore.table.questions import Pick, Questions
from rulecore.text import capitalised

_SUFFIX = "_from_sheet"
_GENERAL_INPUTS: dict[str, System] = {
    "skill": "gurps",
    "characteristic": "genesys",
    "ranks": "genesys",
}


def lookups(rule: Rule, party: Iterable[Character]) -> tuple[Pick, ...]:
    """A choice of sheet entries for each input that names none of its own."""
    party = list(party)
    general = (p for p in rule.arguments if p.name in _GENERAL_INPUTS and not p.spec.sheet)
    picks = (_pick(each, party) for each in general)
    return tuple(pick for pick in picks if pick)


def _pick(parameter: Parameter, party: list[Character]) -> Pick | None:
    system = _GENERAL_INPUTS[parameter.name]
    players = [each for each in party if each.system == system]
    attributes = () if parameter.name == "ranks" else ATTRIBUTES[system]
    skills = () if parameter.name == "characteristic" else {s for p in players for s in p.skills}
    labels = {"": "Typed in"} | {each: capitalised(each) for each in (*attributes, *sorted(skills))}
    spec = Input(f"{parameter.spec.label}, from the sheet")
    return Pick(parameter.name + _SUFFIX, str, spec, "", labels=labels) if players else None


def chosen_entries(picks: Iterable[Pick], typed: Texts) -> Texts:
    """The entry that has been picked for each input."""
    chosen = ((pick, typed.get(pick.name, "")) for pick in picks)
    return {
        p.name.removesuffix(_SUFFIX): entry for p, entry in chosen if entry and entry in p.choices
    }


def with_entries(rule: Rule, entries: Texts) -> Rule:
    """The rule's inputs, as if they had named these entries all along."""
    asked = (
        replace(each, spec=replace(each.spec, sheet=(entries[name],))) if name in entries else each
        for name, each in rule.parameters.items()
    )
    return Questions(id=rule.id, asked=tuple(asked))
