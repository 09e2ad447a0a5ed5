"""The pages of friends: the list, the buttons on a person, invites and past matches."""
