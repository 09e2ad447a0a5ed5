"""What the bots and the hints reason with: the enemy, sure wins, the partner, and plans."""
