"""Stored hands, the careers that they add up to, and the review of one."""
