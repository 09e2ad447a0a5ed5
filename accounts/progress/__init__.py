"""What playing and coming back earn: experience, tasks, pets and the daily reward."""
