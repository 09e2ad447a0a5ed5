"""Private matches as they are stored: their hands, and whose score each counts for."""
