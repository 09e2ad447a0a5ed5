"""The two promises of docs/reference.md: programs keep working, and stored data keeps opening."""
