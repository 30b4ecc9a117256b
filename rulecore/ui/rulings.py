"""Rulings, beside a calculator and all together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from htpy import Node, a, code, div, h2, p, strong

from rulecore.book import Part, the_book
from rulecore.catalog import find_rule
from rulecore.rule import Rule, Ruling
from rulecore.text import slug
from rulecore.ui.markup import fold
from rulecore.ui.panel import Panel

_MOST_LINKS = 6


def rulings() -> Panel:
    """Every ruling in the book, with its reason, its switch and the rules that it touches."""
    return Panel(all_rulings_view())


def ruling_view(ruling: Ruling, touches: Iterable[Rule] = ()) -> Node:
    links = [a(href=the_book().rule_url(rule.id))[rule.title] for rule in touches]
    return div(".rc-ruling")[
        p[strong[ruling.question], " ", ruling.decision],
        p(".rc-muted")["Why: ", ruling.reason],
        ruling.switch
        and p["House rule: ", ruling.switch.label, " (", code[ruling.switch.name], ")"],
        _folded_if_long(links) if links else None,
    ]


def _folded_if_long(links: Sequence[Node]) -> Node:
    row = p(".rc-row")[links]
    return row if len(links) <= _MOST_LINKS else fold(f"It touches {len(links)} rules", row)


def all_rulings_view() -> Node:
    touched: defaultdict[Ruling, dict[Rule, None]] = defaultdict(dict)
    by_part: defaultdict[Part, list[Ruling]] = defaultdict(list)
    for chapter in the_book().chapters:
        for rule in map(find_rule, chapter.rule_ids):
            for ruling in rule.all_rulings:
                if ruling not in touched:
                    by_part[chapter.part].append(ruling)
                touched[ruling][rule] = None
    return [
        [h2(id=slug(part.title))[part.title], [ruling_view(each, touched[each]) for each in found]]
        for part, found in by_part.items()
    ]
