"""The edits that make a game: commands, dealing, moves, deadlines, leaving, talk."""
