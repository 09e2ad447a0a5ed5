"""A player's past hands: their list, their stars, and what master found in them."""
