"""The costliest known case of every request."""
