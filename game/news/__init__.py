"""The player's socket: whatever reaches a person on any page. No page polls."""
