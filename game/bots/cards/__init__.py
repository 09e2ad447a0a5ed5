"""Cards as packed integers: the form in which every bot, and training, thinks."""
