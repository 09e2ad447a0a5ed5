"""The pool of worker processes, in which all thinking is done that would hold up the tables."""
