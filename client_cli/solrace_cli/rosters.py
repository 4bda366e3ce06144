"""`solrace roster`: a list of players, as a tournament's room would understand it."""

import json
from pathlib import Path

from solrace_cli.fetching import read_file
from solrace_cli.words import roster_summary
from solrace_protocol import limits
from solrace_protocol.locales import Catalogue
from solrace_server.roster.reader import read_roster


def print_roster(words: Catalogue, file: Path, column: str | None, *, as_json: bool) -> None:
    roster = read_roster(read_file(file, limits.ROSTER_BYTES), column)
    if as_json:
        print(json.dumps({**roster._asdict(), "players": [p._asdict() for p in roster.players]}))
        return
    print(roster_summary(words, len(roster.players), roster.column, roster.skipped))
    width = max(len(player.name) for player in roster.players)
    for seed, (name, row) in enumerate(roster.players, 1):
        print(f"{seed:>3}  {name:{width}}  {words.say('term.roster_row', row=row)}")
