"""Mending a roster in its preview, and replacing one without unseating anybody."""

from playwright.async_api import expect

from tests.support.browser import PHONE, async_fixture
from tests.support.cards import WINNABLE
from tests.support.rosters import MENDED_FORM, TURKISH_FORM

PLAN = {"format": "swiss", "rounds": 3, "manual": True}


@async_fixture
async def olga(site, visit):
    olga = await visit(site.url, **PHONE | {"viewport": {"width": 360, "height": 640}})
    await olga.page.get_by_role("link", name="Run a tournament").click()
    await olga.click("Make the tournament")
    return await olga.enter_as("Olga")


async def correct(tab, row, name):
    await tab.page.locator(".roster .name", has_text=f"row {row}").first.click()
    await tab.page.get_by_label(f"The name in row {row}").fill(name)
    await tab.page.keyboard.press("Enter")


async def paste(tab, *names):
    await tab.click("Roster")
    await tab.page.get_by_label("Or paste the names").fill("\n".join(names))
    await expect(tab.page.locator(".roster bdi")).to_have_text(list(names))


async def links_shown(tab):
    await tab.has("dialog .ticket")
    names = await tab.page.locator("dialog .ticket strong").all_inner_texts()
    links = await tab.page.locator("dialog .ticket small").all_inner_texts()
    await tab.click("Close")
    return dict(zip(names, links, strict=True))


async def test_every_fault_of_a_form_is_mended_in_the_preview(olga):
    page = olga.page
    await olga.click("Roster")
    file = {"name": "form.csv", "mimeType": "text/csv", "buffer": TURKISH_FORM}
    await page.get_by_label("Upload a file").set_input_files(file)
    await olga.shows("“Username” has e-mail addresses")
    await page.get_by_label("Column of names").select_option(label="Who is playing? · Player 2")
    await olga.shows("3 rows to mend")
    await page.get_by_role("combobox", name="Encoding").select_option("Windows-1254 · Işıl Doğan")
    await olga.shows("Şükrü Çağlar", "row 2 and row 40", "longer than 60", "Row 42 has an e-mail")
    await expect(page.locator(".roster li").first).to_contain_text("row 40")
    await expect(page.get_by_role("button", name="Use this roster")).to_have_count(0)

    await page.mouse.click(2, 2)  # beside the dialog, which must not throw the work away
    await page.get_by_label("Row 40 is a player").uncheck()
    await correct(olga, 41, "player 3")
    await olga.shows("look alike")
    await correct(olga, 41, "Şükrü")
    await olga.click("Take it as it is")
    await olga.click("Use this roster")
    assert [*await links_shown(olga)] == MENDED_FORM


async def test_a_corrected_name_keeps_its_link_and_whoever_is_unseated_is_named(olga):
    await paste(olga, "Jon", "Ann", "Bob", "Cat")
    await olga.click("Use this roster")
    before = await links_shown(olga)

    await paste(olga, "John", "Ann", "Cat", "Dan")
    await correct(olga, 2, "Anna")
    await olga.shows("Anna")
    await olga.click("Use this roster")
    missing = olga.page.locator(".roster-missing span")
    await expect(missing).to_have_text(["Jon", "Ann → Anna", "Bob"])
    await olga.click("No, go back")
    await olga.click("Use this roster")
    await olga.click("Pick the new name")
    await olga.page.locator(".choices").get_by_text("John").click()
    await olga.click("Unseat 1\xa0player")
    after = await links_shown(olga)
    assert [*after] == ["John", "Anna", "Cat", "Dan"]
    assert [*after.values()][:3] == [before["Jon"], before["Ann"], before["Cat"]]


async def test_after_the_start_a_corrected_name_does_not_enter_twice(olga, site):
    await paste(olga, "Jon", "Ann", "Bob", "Cat", "Dan")
    await olga.click("Use this roster")
    code = olga.page.url.rpartition("/")[2]
    for link in (await links_shown(olga)).values():
        ticket = link.partition("#")[2]
        player = await (await site.connect(code)).hello(ticket=ticket)
        await player.send("join", ticket=ticket)
        await player.expect("room")
    organiser = await site.enter(code, "watch", transfer=await olga.transfer_code())
    await organiser.send("configure", settings={**WINNABLE, "countdown": 0, "tournament": PLAN})
    await organiser.send("start")
    await organiser.expect("room", phase="racing")
    await organiser.send("end")
    await organiser.expect("room", phase="finished")

    await paste(olga, "John", "Ann", "Eve")
    await olga.click("Add them as late entries")
    await olga.shows("keep their seats")
    await olga.click("Pick the new name")
    await olga.page.locator(".choices").get_by_text("John").click()
    await olga.click("Continue")
    room = await organiser.expect("room", lambda room: len(room["players"]) > 5)
    assert [seat["name"] for seat in room["players"]] == ["John", "Ann", "Bob", "Cat", "Dan", "Eve"]


async def test_a_press_beside_the_preview_does_not_lose_it(olga):
    await paste(olga, "Ann", "Bob")
    await olga.page.touchscreen.tap(2, 2)
    await olga.click("Use this roster")
    assert list(await links_shown(olga)) == ["Ann", "Bob"]
