"""A backup is one SQLite file: the site's database, which holds its sessions and its key."""
