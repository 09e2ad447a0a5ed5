"""Evidence of two players working together. Nothing here acts on it."""
