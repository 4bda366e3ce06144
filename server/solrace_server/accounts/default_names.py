"""What to call a player who has given no name, and a device that has only a User-Agent."""

import secrets

_ANIMALS = {
    "en": "Badger Beaver Bison Crane Falcon Ferret Finch Gecko Hare Heron Ibis Koala Lemur Lynx "
    "Magpie Marten Moose Newt Otter Owl Panda Puffin Raven Robin Seal Stork Swift Walrus Wren Yak",
    "ru": "Аист Барсук Белка Бобр Выдра Дрозд Дятел Енот Ёж Журавль Зубр Иволга Коала Куница Ласка "
    "Лемур Лось Морж Олень Панда Рысь Синица Снегирь Сова Сокол Стриж Тюлень Филин Цапля Чайка",
}
# What a User-Agent has → what to call it. Each mentions those that it imitates, so order matters.
_PROGRAMS = {
    "solrace": "solrace",
    "curl": "curl",
    "Edg": "Edge",
    "OPR": "Opera",
    "YaBrowser": "Yandex",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrom": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    "Android": "Android",
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Windows": "Windows",
    "CrOS": "ChromeOS",
    "Macintosh": "macOS",
    "macOS": "macOS",
    "Darwin": "macOS",
    "Linux": "Linux",
}


def made_up_name(language: str | None) -> str:
    animal = secrets.choice(_ANIMALS.get(language or "en", _ANIMALS["en"]).split())
    return f"{animal} {1000 + secrets.randbelow(9000)}"


def device_label(user_agent: str) -> str:
    """None of the header itself is kept."""
    parts = (
        next((name for mark, name in known.items() if mark in user_agent), None)
        for known in (_PROGRAMS, _SYSTEMS)
    )
    return ", ".join(filter(None, parts))
