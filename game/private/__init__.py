"""Private tables: the venue at which friends play a match, for points."""
