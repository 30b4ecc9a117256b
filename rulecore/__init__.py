"""The rules behind Short Fuse: exact odds and rolls for four tabletop games."""

from rulecore.catalog import all_rules, calc, find_rule, roll
from rulecore.errors import InputError

__all__ = ["InputError", "all_rules", "calc", "find_rule", "roll"]
