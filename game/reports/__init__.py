"""Players' reports, and the pairs whose play an operator may want to look at."""
