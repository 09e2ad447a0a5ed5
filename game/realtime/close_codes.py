"""Why the server closes a socket, and so what the page does next."""

# The page loads again, and says what is wrong.
SHUT_OUT = 4401
FORBIDDEN = 4403
NO_TABLE = 4404

# The page stays closed until its reader asks, or tabs would push each other out for ever.
REPLACED = 4409

# The page connects again, as it does after any other code.
FLOODING = 4429
TRY_LATER = 4503
