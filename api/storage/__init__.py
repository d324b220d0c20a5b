"""Games in SQLite or PostgreSQL. This layer knows rows and transactions, and nothing of play."""
