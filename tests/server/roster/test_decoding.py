import pytest

from tests.server.roster.files import names, refusal

RUSSIAN = ["Вера", "Ян", "Пётр Ю.", "Max"]
WESTERN = ["José", "Müller", "Conceição", "Þórður Á."]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251"]
)
def test_encodings_and_line_endings(encoding, ending):
    assert names(ending.join(RUSSIAN).encode(encoding)) == RUSSIAN


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *(("cp1251", name) for name in [*RUSSIAN, "Ігор", "Cаша"]),
        *(("cp1252", name) for name in [*WESTERN, "D’Arcy"]),
    ],
)
def test_one_name_is_enough_to_tell_the_windows_code_pages_apart(encoding, name):
    assert names(f"Tom\n{name}\n".encode(encoding)) == ["Tom", name]


@pytest.mark.parametrize(
    "data",
    [
        "Tom É.".encode("cp1252"),
        "Вера\n".encode("cp1251") + "José".encode("cp1252"),
        "Вера\n".encode() + "Глеб".encode("cp1251"),
        "Вера\nГлеб".encode()[:-1],
        *("Вера\nГлеб\nАнна".encode(other) for other in ("koi8-r", "cp866", "mac-cyrillic")),
        "José\nMüller".encode("mac-roman"),
        "Łukasz\nPaweł".encode("cp1250"),
    ],
)
def test_an_encoding_that_is_in_doubt_is_not_guessed(data):
    assert refusal(data) == ("encoding",)


@pytest.mark.parametrize("name", ["????", "Jos\ufffd", "JosÃ©", "Р’РµСЂР°", "#REF!", "#Н/Д"])
def test_a_name_that_another_program_spoilt(name):
    assert refusal(f"Tom\n{name}") == ("garbled", 2)


@pytest.mark.parametrize(
    "data",
    [
        b"\x1f\x8b\x08\x00",
        b"Tom\nAn\0n\nEve\nMax\n",
        b"<html>\n<body>Tom",
        b'["Tom"]',
        rb"{\rtf1 Tom}",
    ],
)
def test_other_kinds_of_file(data):
    assert refusal(data)[0] in ("not_a_list", "encoding")
