"""Programs on a site: how they are rated, and what they cost its people."""
