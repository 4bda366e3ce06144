"""A room is its log. Pure: time and secrets come in as arguments.

`decide` turns a request into events or a refusal, through `seating`, `hosting` and `organising`.
`consequences` adds what follows by itself, `Room.apply` folds an event in, and `views` says what
each viewer may be told.
"""
