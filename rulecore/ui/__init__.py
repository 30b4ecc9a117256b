"""The widgets that notebooks call."""

from rulecore.ui.calculator import calculator
from rulecore.ui.learn.handouts import crib_sheet, worksheet
from rulecore.ui.learn.mastery import mastery_map
from rulecore.ui.learn.mission import missions
from rulecore.ui.learn.path import lessons
from rulecore.ui.learn.practice import check_yourself, practice
from rulecore.ui.rulings import rulings

__all__ = [
    "calculator",
    "check_yourself",
    "crib_sheet",
    "lessons",
    "mastery_map",
    "missions",
    "practice",
    "rulings",
    "worksheet",
]
