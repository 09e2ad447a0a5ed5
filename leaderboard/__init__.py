"""Read-only rankings."""
