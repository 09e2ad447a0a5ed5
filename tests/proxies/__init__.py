"""The site behind a real nginx, set up as the docs say and as people do."""
