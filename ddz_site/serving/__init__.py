"""What lies between the network and Django."""
