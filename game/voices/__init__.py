"""The voices at a table: which clip a seat speaks, and the script that makes the clips."""
