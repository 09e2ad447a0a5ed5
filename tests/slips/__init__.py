"""A host's ordinary slips, and side doors, tried on real processes and real folders."""
