"""The search for a win, and the bots' choice of move. Pure: time and luck come in as arguments."""
