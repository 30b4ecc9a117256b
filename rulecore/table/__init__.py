"""The table: a group's shared log, and what each role may see of it. No widgets."""
