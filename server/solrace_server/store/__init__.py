"""Where rooms and identities are kept: one contract, on Redis and on SQLite."""
