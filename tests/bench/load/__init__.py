"""Real hands over real sockets, against a site of its own on loopback."""
