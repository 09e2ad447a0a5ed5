"""The pages that draw on several parts of the game."""
