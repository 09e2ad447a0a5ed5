"""The asynchronous side of one process: its sockets, timers, threads and sweep."""
