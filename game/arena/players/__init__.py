"""Whatever can be named as a player, in the arena or to `ddz connect`."""
