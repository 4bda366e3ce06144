"""Reading a club. Anyone can read a listed one, and only its members a private one."""

from solrace_protocol.messages import clubs as api
from solrace_server.clubs.spreadsheet import season_as_csv
from solrace_server.net.caller import Caller
from solrace_server.net.use_cases.club_events import season_number
from solrace_server.services import Services


class ClubPageCases:
    def __init__(self, services: Services) -> None:
        self._clubs, self._pages = services.clubs, services.clubs.pages

    async def clubs(self, caller: Caller) -> api.Clubs:
        return await self._pages.clubs(caller.asking())

    async def schedule(self, caller: Caller) -> list[api.Scheduled]:
        caller.asking()
        return await self._pages.schedule()

    async def page(self, caller: Caller, club: str) -> api.ClubPage:
        page = await self._pages.page(club, caller.asking())
        if page.invite:
            page.hooks_off = await self._clubs.news.switched_off(club)
        return page

    async def members(self, caller: Caller, club: str, skip: int) -> api.Members:
        return await self._pages.members(club, caller.asking(), skip)

    async def events(self, caller: Caller, club: str, skip: int) -> api.Events:
        return await self._pages.events(club, caller.asking(), skip)

    async def event(self, caller: Caller, club: str, id_: str, skip: int = 0) -> api.EventPage:
        return await self._pages.event(club, id_, caller.asking(), skip)

    async def table(self, caller: Caller, club: str) -> api.SeasonTable:
        async with caller.address.worker_turn:
            return await self._pages.seasons.table(club, caller.asking())

    async def grid(
        self, caller: Caller, club: str, season: str, query: api.GridQuery
    ) -> api.SeasonGrid:
        number, skip, back = season_number(season), int(query.skip), int(query.back)
        async with caller.address.worker_turn:
            return await self._pages.seasons.grid(club, number, caller.asking(), skip, back)

    async def spreadsheet(
        self, caller: Caller, club: str, season: str, language: str
    ) -> api.CsvFile:
        number, seasons = season_number(season), self._clubs.seasons
        await self._clubs.repo.as_reader(club, caller.asking())
        async with caller.address.worker_turn:
            head = await seasons.head(club, number)
            ids = [id_ for _, id_ in await seasons.events(club, number)]
            text = await self._clubs.worker.run(
                season_as_csv,
                head.season,
                await self._pages.seasons.all_rows(club, number),
                await self._clubs.events.find(club, *ids),
                await seasons.stored_results(club, number, ids),
                language,
            )
        return api.CsvFile(f"season-{number}.csv", text)
