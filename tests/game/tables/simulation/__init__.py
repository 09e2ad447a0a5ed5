"""Several processes, their players and every fault, on a fake clock. A seed decides all of it."""
