"""Evidence of players working together. Nothing here acts on it."""
