"""From the timetable and sign-ups, through the rounds, to the prizes."""
