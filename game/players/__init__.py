"""What is done for a player across accounts, tables and tournaments together."""
