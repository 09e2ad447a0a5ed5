"""What every socket shares: its queue, its limits, the rounds of topics, and periodic jobs."""
