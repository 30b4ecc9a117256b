"""GURPS Action: fires, charges, sabotage and traps."""
