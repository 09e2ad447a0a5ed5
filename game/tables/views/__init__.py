"""A table's page, and the pages that lead to one."""
