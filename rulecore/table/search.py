"""Finds a rule to roll from a few hurried words."""

from difflib import SequenceMatcher

from rulecore.catalog import all_rules
from rulecore.rule import Rule
from rulecore.text import slug

_LONGEST_QUERY = 80
_NEAR_MISS = 0.75
_MOST_RESULTS = 6


def find_rules(query: str) -> list[Rule]:
    """The rules that match best, allowing for typing slips and for words cut short."""
    words = slug(query[:_LONGEST_QUERY], " ").split()
    scores = {rule: sum(_score(word, rule) for word in words) for rule in all_rules()}
    found = (rule for rule, score in scores.items() if score)
    return sorted(found, key=lambda rule: -scores[rule])[:_MOST_RESULTS]


def _score(word: str, rule: Rule) -> float:
    fields = (
        (rule.title, 3),
        (" ".join((rule.id, *rule.keywords, *rule.presets)), 2),
        (rule.summary, 1),
    )
    return max(
        (
            weight * _likeness(word, known)
            for text, weight in fields
            for known in slug(text, " ").split()
        ),
        default=0,
    )


def _likeness(word: str, known: str) -> float:
    if known.startswith(word):
        return 1
    ratio = SequenceMatcher(None, word, known).ratio() if word[0] == known[0] else 0
    return ratio / 2 if ratio >= _NEAR_MISS else 0
