import re
from pathlib import Path

import pytest

from solrace_protocol.locales import LANGUAGES, catalogue
from solrace_protocol.plan import Format
from solrace_protocol.rules.games import GAMES

ROOT = Path(__file__).parents[2]
ENGLISH = catalogue("en").entries
SOURCE = "\n".join(
    path.read_text()
    for package in ("protocol", "server", "client_cli")
    for pattern in ("*.py", "*.js")
    for path in (ROOT / package).rglob(pattern)
)


def placeholders(entry):
    sentences = entry.values() if isinstance(entry, dict) else [entry]
    return {name for sentence in sentences for name in re.findall(r"\{(\w+)\}", sentence)}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_catalogue_has_every_entry_and_needs_no_other_details(language):
    words = catalogue(language)
    assert list(words.entries) == list(ENGLISH)
    for key, entry in ENGLISH.items():
        for count in (1, 2, 5):
            assert words.say(key, **dict.fromkeys(placeholders(entry), count))


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_key_is_in_two_areas(language):
    words = catalogue(language)
    assert sum(map(len, words.areas.values())) == len(words.entries)


def test_every_entry_that_the_source_names_exists():
    sections = "|".join({key.partition(".")[0] for key in ENGLISH})
    named = set(re.findall(rf'"((?:{sections})\.[\w-]+)"', SOURCE))
    reasons = re.findall(
        r'(?:Refusal\(\s*Code\.\w+,|IllegalMove\(|new Refusal\()\s*"(\w+)"', SOURCE
    )
    assert len(named) > 50 < len(reasons)
    assert (named | {f"refusal.{reason}" for reason in reasons}) - set(ENGLISH) == set()


def test_every_game_has_a_name_a_description_and_advice():
    for game in GAMES.values():
        assert {f"game.{game.id}", f"about.{game.id}", f"advice.{game.family}"} <= set(ENGLISH)


def test_every_format_has_a_name_and_a_description():
    for format in Format:
        assert {f"format.{format}", f"format.about_{format}"} <= set(ENGLISH)


def test_russian_plurals():
    said = [catalogue("ru").say("listing.players", count=n) for n in (1, 2, 5, 11, 21, 112)]
    assert said == ["1 игрок", "2 игрока", "5 игроков", "11 игроков", "21 игрок", "112 игроков"]


def test_russian_has_one_word_for_a_deal():
    others = re.compile(r"\b(расклад(?!о?к|ыва)|раздач)", re.IGNORECASE)
    assert [
        key for key, entry in catalogue("ru").entries.items() if others.search(str(entry))
    ] == []
