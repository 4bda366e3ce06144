"""A tournament: what everyone sees of it, and what its organiser does."""
