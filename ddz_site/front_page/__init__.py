"""The admin's front page: what waits, who is here, the last 30 days, and the site's health."""
