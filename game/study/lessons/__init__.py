"""Short scripted hands that teach by being played."""
