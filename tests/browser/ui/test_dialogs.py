"""What closes a dialog."""

from playwright.async_api import expect


async def test_a_press_beside_a_dialog_closes_it_and_one_on_its_edge_does_not(site, visit):
    """Headless Chromium draws no scroll bar. The border has the same target: the dialog itself."""
    ann = await visit(site.url)
    await ann.click("How to play")
    dialog = ann.page.locator("dialog[open]")
    box = await dialog.bounding_box()
    edge = [box["x"] + box["width"] - 1, box["y"] + box["height"] / 2]
    assert await ann.page.evaluate("(at) => document.elementFromPoint(...at).tagName", edge) == (
        "DIALOG"
    )
    await ann.page.mouse.click(*edge)
    assert await dialog.count() == 1
    await ann.page.mouse.click(2, 2)
    await expect(dialog).to_have_count(0)


async def test_a_key_pressed_as_a_dialog_closes_is_for_the_screen(site, visit):
    ann = await visit(site.url)
    press_in_a_field = """async (isOpen) => {
        const { isShortcut } = await importOwn("ui/toolbar.js");
        const dialog = document.body.appendChild(document.createElement("dialog"));
        const field = dialog.appendChild(document.createElement("input"));
        dialog.showModal();
        if (!isOpen) dialog.close();
        const answer = isShortcut({ key: "p", target: field });
        dialog.remove();
        return answer;
    }"""
    assert not await ann.page.evaluate(press_in_a_field, True)
    assert await ann.page.evaluate(press_in_a_field, False)
