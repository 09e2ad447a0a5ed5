"""The board for any position: what was entered, the moves since, and what to do next."""
