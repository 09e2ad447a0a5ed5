"""The pages that draw on many subjects: the lobby, a profile, an account, the rules."""
