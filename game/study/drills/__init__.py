"""One-move questions: a player's own mistakes (错题本), and bids."""
