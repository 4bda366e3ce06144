"""Runs rooms: their timers, their group commit and their fan-out."""
