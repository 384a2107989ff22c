"""The daemon's connections. The `authenticator` admits each to a `live_table`, and a `session` then serves it."""
