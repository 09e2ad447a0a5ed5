"""Friends, blocks, invites and past private matches. It knows nothing of a live table."""
