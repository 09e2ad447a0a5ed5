"""The rules that hold at every venue, whichever way a player comes in."""
