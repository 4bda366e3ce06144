import gzip
import json
import re
from io import BytesIO

import pytest
import segno

from solrace_server.app import Config, running
from solrace_server.net.http.site import SERVICE_WORKER, File, fingerprinted_root, static_files
from tests.support.wire import http

PRELOAD = re.compile(rb'<link rel="modulepreload" href="/static/[\w/-]+\.js">')


async def test_health(site):
    assert (await http(site.url, "/healthz"))[::2] == (200, b"OK\n")
    assert (await http(site.url, "/healthz", "HEAD"))[::2] == (200, b"")
    assert (await http(site.url, "/healthz", "POST"))[0] == 405


@pytest.mark.parametrize("path", ["/", "/r/CFH234", "/r/<script>?watch"])
async def test_pages_differ_only_in_what_they_preload_and_allow_no_inline_code(site, path):
    status, headers, body = await http(site.url, path)
    front = (await http(site.url, "/"))[2]
    assert (status, PRELOAD.sub(b"", body)) == (200, PRELOAD.sub(b"", front))
    assert (b"/room/page.js" in body) == (path != "/") == (b"home/page.js" not in body)
    assert "default-src 'none'; script-src 'self';" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert len(str(headers)) < 600


async def test_a_pages_files_are_kept_for_good_and_those_of_another_release_are_gone(site):
    page = (await http(site.url, "/"))[2].decode()
    [root] = set(re.findall('(?:href|src)="(/static/[^/]+/)', page))
    status, headers, body = await http(site.url, f"{root}main.js")
    assert (status, headers["Cache-Control"]) == (200, "max-age=31536000, immutable")
    _, plain_headers, plain = await http(site.url, "/static/main.js")
    assert (plain, plain_headers["Cache-Control"]) == (body, "no-cache")
    assert (await http(site.url, "/static/0123456789/main.js"))[0] == 404


def test_a_change_to_any_file_changes_the_fingerprint(monkeypatch):
    before = fingerprinted_root()
    monkeypatch.setitem(static_files(), "/static/locales/ru/club.json", File.json({}))
    assert fingerprinted_root.__wrapped__() != before


def test_no_script_names_a_file_without_the_fingerprint():
    scripts = {path: file for path, file in static_files().items() if path.endswith(".js")}
    assert [path for path, file in scripts.items() if b"/static/" in file.body] == [SERVICE_WORKER]


async def test_files_are_compressed_on_request_and_not_sent_twice(site):
    _, plain_headers, plain = await http(site.url, "/static/main.js", Accept_Encoding="gzip;q=0")
    _, headers, body = await http(site.url, "/static/main.js", Accept_Encoding="br, gzip;q=0.5")
    assert (headers["Content-Encoding"], gzip.decompress(body)) == ("gzip", plain)
    assert "Content-Encoding" not in plain_headers
    assert (await http(site.url, "/static/main.js", If_None_Match=headers["ETag"]))[::2] == (
        304,
        b"",
    )
    assert (await http(site.url, "/static/ui/dom.js", If_None_Match=headers["ETag"]))[0] == 200


@pytest.mark.parametrize(
    "path",
    [
        "/static/../__init__.py",
        "/static/%2e%2e/__init__.py",
        "/static//etc/passwd",
        "/static/",
        "/static/client/messages.d.ts",
        "/elsewhere",
    ],
)
async def test_nothing_else_is_served(site, path):
    assert (await http(site.url, path))[0] == 404


async def test_a_person_with_a_broken_link_gets_the_page_and_a_script_gets_the_reason(site):
    status, _, body = await http(site.url, "/elsewhere", Accept="text/html,*/*")
    assert (status, b"/main.js" in body) == (404, True)
    assert (await http(site.url, "/elsewhere"))[2] == b"There is no such page on this server.\n"
    body = (await http(site.url, "/api/elsewhere", Accept="text/html"))[2]
    assert json.loads(body)["reason"] == "no_such_page"


async def test_the_front_pages_list_has_only_listed_rooms(site):
    await site.room("Private")
    code, _ = await site.room("Ann", listed=True)
    assert [room["room"] for room in json.loads((await http(site.url, "/rooms.json"))[2])] == [code]


def qr_of(link):
    image = BytesIO()
    segno.make_qr(link).save(image, kind="svg", light="#fff", omitsize=True)
    return image.getvalue()


async def test_the_qr_code_holds_the_link_that_friends_need(site, tmp_path):
    assert (await http(site.url, "/r/CFH234/qr.svg"))[2] == qr_of(site.link("CFH234"))
    behind_tls = qr_of(site.link("CFH234").replace("http:", "https:"))
    assert (await http(site.url, "/r/CFH234/qr.svg?tls"))[2] == behind_tls
    async with running(Config(port=0, data=tmp_path, public_url="https://cards.test")) as server:
        image = (await http(server.addresses.local, "/r/CFH234/qr.svg"))[2]
    assert image == qr_of("https://cards.test/r/CFH234")
