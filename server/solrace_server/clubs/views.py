"""From a club's stored types to what people are told of them."""

from solrace_protocol.messages import clubs as api
from solrace_protocol.messages.to_client import TeamRow
from solrace_server.clubs.events import stage_of
from solrace_server.clubs.repository import LoadedClub
from solrace_server.clubs.seasons import SeasonHead
from solrace_server.clubs.series import pause_of
from solrace_server.store.stored_clubs import ClubEvent, SeasonRow, Series

_USUAL_ROUNDS = 4


def card(loaded: LoadedClub) -> api.ClubCard:
    club = loaded.club
    return api.ClubCard(
        club=loaded.id,
        name=club.name,
        about=club.about,
        visibility=api.Visibility(club.visibility),
        language=club.language,
        members=club.members,
        role=loaded.role,
    )


def path_of(room: str | None, challenge: str | None) -> str | None:
    return f"/r/{room}" if room else f"/challenge/{challenge}" if challenge else None


def event(event: ClubEvent, now: int) -> api.ClubEvent:
    is_on = event.is_opened and not (event.is_over or event.cancelled)
    return api.ClubEvent(
        event=event.id,
        kind=api.EventKind(event.kind),
        title=event.title,
        settings=event.settings,
        stage=stage_of(event, now),
        starts_at=event.starts_at,
        ends_at=event.closes_at or event.starts_at + _likely_ms(event),
        path=path_of(event.room, event.challenge) if is_on else event.result,
        room=event.room if is_on else None,
        challenge=event.challenge,
        series=event.series,
        season=event.season,
        players=event.players,
        voided=event.voided,
        revision=event.revision,
    )


def series(id_: str, series: Series, planned: list[api.ClubEvent]) -> api.Series:
    when = {name: getattr(series, name) for name in api.Recurrence.__struct_fields__}
    return api.Series(
        series=id_,
        kind=api.EventKind(series.kind),
        title=series.title,
        settings=series.settings,
        when=api.Recurrence(**when),
        paused=pause_of(series),
        planned=planned,
    )


def season(head: SeasonHead) -> api.Season:
    season = head.season
    terms = {name: getattr(season, name) for name in api.SeasonTerms.__struct_fields__}
    terms["points"] = api.Points(season.points)
    return api.Season(
        season=head.number,
        terms=api.SeasonTerms(**terms),
        began_at=season.began_at,
        ended_at=season.ended_at,
        events=season.events,
        players=season.players,
    )


def row(player: str, name: str, row: SeasonRow) -> api.SeasonRow:
    return api.SeasonRow(player, name, row.rank, row.points, row.played, row.team)


def teams(head: SeasonHead) -> list[TeamRow]:
    return [TeamRow(*score) for score in head.teams]


def _likely_ms(event: ClubEvent) -> int:
    settings, plan = event.settings, event.settings.tournament
    rounds, pause = (plan.rounds or _USUAL_ROUNDS, plan.break_) if plan else (1, 0)
    return round(1000 * (rounds * (settings.time_limit + pause) - pause))
