"""What a table is, how it is stored, and the one way to change it."""
