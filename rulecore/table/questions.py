"""Any set of inputs in the shape of a rule, so that a rule's form can ask for them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rulecore.rule import Parameter, Rule


@dataclass(frozen=True, eq=False)
class Questions(Rule):
    """It is only ever read, never played, and holds nothing but what its reader may see."""

    id: str = "table"
    title: str = ""
    function: Any = None
    asked: tuple[Parameter, ...] = ()

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        return {each.name: each for each in self.asked}


@dataclass(frozen=True, eq=False)
class Pick(Parameter):
    """An input whose choices are known only at the table, such as a scene's compartments."""

    labels: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def choices(self) -> dict[Any, str]:
        return dict(self.labels)
