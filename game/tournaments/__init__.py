"""Events, their stages and standings. Each deal is played at an ordinary table."""
