"""GURPS: the base rules that the Action chapters lean on."""
