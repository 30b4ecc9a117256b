"""Lessons, exercises, missions and handouts, without widgets.

Their words are TOML under `data`, read on first use. Their numbers all come from the rules.
"""
