"""What makes a site somebody's own: its name, its notice, who may come, and gifts of coins."""
