"""The pages of the lessons and the coach."""
