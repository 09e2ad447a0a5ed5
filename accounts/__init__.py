"""Players, the coin ledger, experience and titles, tasks and pets. Knows nothing of cards."""
