"""The rules as players read them. Every picture and sum on the page comes from the engine."""
