"""Dou Dizhu itself: rules, bots, rooms, live tables and the hands played at them."""
