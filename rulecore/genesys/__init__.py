"""Genesys dice, and the explosives of Embers of the Imperium."""
