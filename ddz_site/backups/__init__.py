"""A backup is one SQLite file: the site's database, and a table that holds its secret key.

Without the key every session is void, and a guest's session is the only key to the account.
"""

KEY_TABLE = "ddz_backup"
