import json
import re
from html import unescape

from htpy import fragment

import rulecore
from rulecore.ui.pictures import draw


def drawn(rule_id, **inputs):
    return str(fragment[draw(rulecore.calc(rule_id, **inputs))])


def settings(html):
    return [json.loads(unescape(each)) for each in re.findall('data-fields="([^"]*)"', html)]


def test_the_basket_steps_each_tool_within_its_limits():
    buttons = settings(drawn("security.equipment", polygraph=2, radar=99, shielding=40))
    assert len(buttons) == 2 * 11
    for name, steps in {"polygraph": "1 3", "radar": "98 99", "shielding": "0 140"}.items():
        assert [button[name] for button in buttons if name in button] == steps.split()


def test_the_rota_shows_each_watch_and_unpicks_the_chosen_one():
    html = drawn("security.watch", perception=12, later_watches="10, 9", trouble_in=2)
    assert re.findall("<b>(.*?)</b>", html) == ["74.1%", "50%", "37.5%"]
    assert [button["trouble_in"] for button in settings(html)] == ["1", "", "3"]
    assert drawn("security.watch", perception=12) == ""


def test_the_timeline_is_cut_in_proportion():
    html = drawn("plan.defuse", skill=13, bomber=13, seconds=420)
    widths = re.findall(r'class="attempt"[^>]* width="([\d.]+)"', html)
    assert [round(float(width) / 340 * 7, 2) for width in widths] == [5, 2]
    assert "48.6% defused, 2.8% set off, 48.6% out of time" in html
    assert drawn("plan.defuse", skill=2, seconds=60) == ""
