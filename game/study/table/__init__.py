"""The practice table. It stores nothing: the browser carries the moves, signed."""
