"""GURPS Action: sentries, bodyguards, bomb squads, checkpoints and their gear."""
