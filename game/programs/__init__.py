"""Players' own programs: their accounts, their socket, and the hands that they play."""
