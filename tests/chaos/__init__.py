"""Real processes, servers and sockets, and what happens to hands when they fail."""
