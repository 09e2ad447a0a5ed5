"""The ledger, and what reads it or pays from it."""
