"""Runs the benchmarks, or the named ones, and prints Markdown tables."""

import sys
from importlib import import_module

NAMES = "engines", "pages", "rules", "commands", "table", "lessons", "endurance"

for name in sys.argv[1:] or NAMES:
    if name not in NAMES:
        sys.exit(f"Pick from: {', '.join(NAMES)}")
    print(f"\n## {name.capitalize()}\n", flush=True)
    import_module(f"benchmarks.{name}").measure()
