"""What a spare kernel does while it waits for a visitor."""

import gc
import sys

from rulecore.catalog import all_rules
from rulecore.ui.pictures import load_pictures


def warm_up() -> None:
    """Do the work that every page needs, whichever it turns out to be."""
    # An answer is sent by another thread, which would otherwise wait up to 5 ms for its turn.
    sys.setswitchinterval(0.0002)
    load_pictures()
    for rule in all_rules():
        rule.starting_inputs()
    gc.freeze()  # None of this is ever freed, so the collector need not keep looking at it.
