"""From bytes to text, in the encodings that Excel and Notepad write."""

import codecs
import re
from itertools import pairwise

from solrace_protocol.errors import Code, Refusal

_MARKS = {  # UTF-32's comes first, since it begins like UTF-16's
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_LINE_END = re.compile("\r{0,2}\n|[\r\x85\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")
_DOS_END_OF_FILE = "\x1a"

# The letters of the two Windows code pages, as bytes.
_WORD = re.compile(
    rb"[A-Za-z\xc0-\xff\xa8\xb8\xaa\xba\xaf\xbf\xb2\xb3\x8a\x8c\x8e\x9a\x9c\x9e\x9f]+"
)
_CYRILLIC_WORD = re.compile(rb"[\x80-\xff]{3}|^[\x80-\xff]{2}$")
_CLEAR_MAJORITY = 3  # to one. A few words may mix the alphabets by a slip of the keyboard

# What the text of a third code page turns into when it is read as one of the two.
_ALIEN = r"[ЂЃЉЊЌЋЏђѓљњќћџЅѕƒˆ˜‚†‡‰‹›¢£¤¥¦§¨©¬¯±³µ¶¸¹¼½¾¿×÷\xad]"
_ALIEN_IN_A_WORD = re.compile(rf"{_ALIEN}[^\W\d]|[^\W\d]{_ALIEN}")
_MISREAD_LETTER = re.compile("[À-žЀ-џ]")


def decode(data: bytes) -> str:
    """The text, with every line ending in a plain newline."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        raise _unclear() from None
    text = _LINE_END.sub("\n", text).rstrip("\0" + _DOS_END_OF_FILE)
    if _CONTROL.search(text):
        raise Refusal(Code.BAD_SETTINGS, "roster_not_a_list")
    return text


def is_garbled(name: str) -> bool:
    """Whether some earlier program lost the letters (????) or misread them (JosÃ©)."""
    if "\ufffd" in name or name.startswith("??"):
        return True
    for code_page in ("cp1251", "cp1252", "latin-1"):
        try:
            original = name.encode(code_page).decode()
        except UnicodeError:
            continue
        if _MISREAD_LETTER.search(original):
            return True
    return False


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding

    # In UTF-16 every other byte is 0 for Latin and 4 for Cyrillic, and other text has neither.
    body = data.rstrip(b"\0")
    even, odd = (half.count(0) + half.count(4) for half in (body[::2], body[1::2]))
    if abs(even - odd) > len(body) // 8:
        return "utf-16-be" if even > odd else "utf-16-le"

    # Other text is hardly ever valid UTF-8 by chance. If even a part is, the rest is damaged.
    lines = [line for line in data.splitlines() if not line.isascii()]
    if not lines or any(map(_is_mostly_utf8, lines)):
        return "utf-8"

    code_page = _code_page(data)
    if not _is_plausible(data.decode(code_page)):
        raise _unclear()
    return code_page


def _is_mostly_utf8(line: bytes) -> bool:
    text = line.decode(errors="ignore")
    stray_bytes = len(line) - len(text.encode())
    return stray_bytes < sum(not char.isascii() for char in text)


def _code_page(data: bytes) -> str:
    """Russian words are all high bytes, while a Western one has a few among plain letters."""
    words = [word for word in _WORD.findall(data) if not word.isascii()]
    cyrillic = sum(bool(_CYRILLIC_WORD.search(word)) for word in words)
    western = sum(len(word) > 1 for word in words) - cyrillic
    if cyrillic > _CLEAR_MAJORITY * western:
        return "cp1251"
    if western > _CLEAR_MAJORITY * cyrillic:
        return "cp1252"
    if words:
        raise _unclear()  # even a lone initial is either É or Й
    return "cp1251" if "№".encode("cp1251") in data else "cp1252"


def _is_plausible(text: str) -> bool:
    words = [word for word in text.split() if not word.isascii()]
    miscased = sum(map(_has_inner_capital, words))
    return 2 * miscased < max(len(words), 1) and not _ALIEN_IN_A_WORD.search(text)


def _has_inner_capital(word: str) -> bool:
    """KOI8's Анна comes out as бООБ, and a Mac's José as JosŽ."""
    return any(
        before.islower() and char.isupper() and not char.isascii()
        for before, char in pairwise(word)
    )


def _unclear() -> Refusal:
    return Refusal(Code.BAD_SETTINGS, "roster_encoding")
