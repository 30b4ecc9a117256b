"""Best choices, found by searching over the rules."""
