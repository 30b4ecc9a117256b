"""Gravedust: sapping, thrown explosives and cover."""
