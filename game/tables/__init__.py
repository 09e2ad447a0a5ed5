"""Live play: seating, commands, deadlines, presence, and the fragments that show them."""
