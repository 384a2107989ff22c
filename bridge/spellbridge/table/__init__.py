"""One table's game. `submit` has a request drafted as an entry, and `booking` writes and publishes it."""
