"""A table and a viewer in, HTML fragments out."""
