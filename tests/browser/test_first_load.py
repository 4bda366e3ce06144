"""What a first visit costs on a slow phone."""


async def test_the_first_load_is_under_150_kib_and_all_from_this_server(site, visit):
    code, _ = await site.room("Bob")
    front = await (await visit(site.url, locale="ru-RU")).has(".listed li")
    room = await (await visit(site.link(code), locale="ru-RU")).enter_as("Ann")
    await room.page.wait_for_function("() => document.querySelector('.qr').naturalWidth")
    code, _ = await site.room("Bob", tournament={"format": "swiss"})
    tournament = await (await visit(site.link(code), locale="ru-RU")).enter_as("Ann")
    for tab in (front, room, tournament):
        loads = await tab.page.evaluate(
            """performance.getEntries()
                .filter((entry) => "encodedBodySize" in entry)
                .map((entry) => [entry.name, entry.encodedBodySize])"""
        )
        assert len(loads) > 30
        assert all(url.startswith(site.url) for url, _ in loads)
        # A file that is used twice, such as the icon, is listed twice and sent once.
        on_the_wire = sum(
            size + 600 for size in dict(loads).values()
        )  # a response's headers are under 600
        print(f"{len(loads)} files, {on_the_wire / 1024:.1f} KiB")
        assert on_the_wire < 150 * 1024
