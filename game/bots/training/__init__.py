"""Self-play training of master. Everything but the command needs the `training` group."""
