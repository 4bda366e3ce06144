"""News as lines of text, in its club's language."""

from collections.abc import Callable
from datetime import datetime
from zoneinfo import ZoneInfo

from solrace_protocol import limits
from solrace_protocol.locales import LANGUAGES, catalogue
from solrace_protocol.messages import clubs as api
from solrace_protocol.messages.clubs import EventKind, NewsType
from solrace_protocol.text import printable


class Wording:
    def __init__(self, news: api.News, quote: Callable[[str], str]) -> None:
        """Whatever a person has typed goes through `quote`, which must keep it mere text."""
        self._news, self._quote = news, quote
        self._say = catalogue(news.club.language if news.club.language in LANGUAGES else "en").say

    def lines(self) -> list[str]:
        """The headline comes first, and what can best be spared comes last."""
        news, club = self._news, self._name(self._news.club.name)
        if news.type == NewsType.SEASON_FINISHED and news.season:
            return self._season(club, news.season) + self._teams()
        if news.event is None:
            return [self._say("news.test", club=club)]
        title = self._title(news.event)
        if news.type == NewsType.EVENT_FINISHED:
            headline = self._say("news.results", club=club, title=title)
            return [headline, *self._placings(news.event), *self._teams()]
        key = "news.new_event" if news.type == NewsType.EVENT_CREATED else "news.starts_soon"
        return [self._say(key, club=club, title=title), *self._terms(news.event)]

    def _title(self, event: api.ClubEvent) -> str:
        return self._name(event.title) if event.title else self._kind(event)

    def _kind(self, event: api.ClubEvent) -> str:
        return self._say(f"news.kind_{event.kind}", game=event.settings.game)

    def _terms(self, event: api.ClubEvent) -> list[str]:
        key = "news.open" if event.kind == EventKind.CHALLENGE else "news.starts"
        start, end = self._time(event.starts_at), self._time(event.ends_at)
        when = self._say(key, start=start, end=end, zone=self._news.zone.replace("_", " "))
        return [self._kind(event), when] if event.title else [when]

    def _placings(self, event: api.ClubEvent) -> list[str]:
        """Cards do not decide a tournament, so its rows leave them out."""
        key = "news.place" if event.kind == EventKind.TOURNAMENT else "news.place_with_cards"
        return [
            self._say(key, rank=one.rank, name=self._name(one.name), count=one.cards)
            for one in self._news.placings
            if one.rank is not None
        ]

    def _season(self, club: str, season: api.Season) -> list[str]:
        name = self._name(season.terms.name) if season.terms.name else season.season
        rows = [self._scored(one.rank, one.name, one.points) for one in self._news.leaders]
        return [self._say("news.season_over", club=club, season=name), *rows]

    def _teams(self) -> list[str]:
        rows = [self._scored(one.rank, one.team, one.score) for one in self._news.teams[:10]]
        return [self._say("news.teams"), *rows] if rows else []

    def _scored(self, rank: int, name: str, score: float) -> str:
        number = f"{score:.2f}".rstrip("0").rstrip(".").replace(".", self._say("news.decimal_mark"))
        return self._say("news.place_with_score", rank=rank, name=self._name(name), score=number)

    def _time(self, at: int) -> str:
        local = datetime.fromtimestamp(at / 1000, ZoneInfo(self._news.zone))
        return self._say(
            "news.time",
            weekday=self._say("news.weekdays").split()[local.weekday()],
            day=local.day,
            month=self._say("news.months").split()[local.month - 1],
            time=f"{local:%H:%M}",
        )

    def _name(self, text: str) -> str:
        return self._quote(printable(text[: limits.TITLE_LENGTH]))
