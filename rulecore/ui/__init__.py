"""The widgets that notebooks call."""

from rulecore.ui.calculator import calculator
from rulecore.ui.rulings import rulings

__all__ = ["calculator", "rulings"]
