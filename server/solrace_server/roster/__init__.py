"""An organiser's list of players, as people and spreadsheets really save it.

    bytes ─▶ decoding ─▶ delimited ─┬▶ rows ─▶ layout ─▶ reader ─▶ Roster
          └▶ workbook ──────────────┘

A wrong name is worse than a refusal. Where a file can be read in two ways, the refusal names the
row and says how to settle it.
"""
