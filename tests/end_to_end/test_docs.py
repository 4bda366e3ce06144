import json
import re
from dataclasses import asdict
from importlib.util import find_spec

import pytest
import typer
from jsonschema import Draft202012Validator

from docs import reference
from solrace_cli.commands import app
from solrace_protocol.errors import Code
from solrace_protocol.messages.codecs import MESSAGES, REQUESTS
from solrace_protocol.settings import Settings
from solrace_server.limits import Limits
from tests.support.manual import PAGES, ROOT, blocks, section
from tests.support.wire import http


def table(page, heading):
    """The second cell of each row under a heading, by the first."""
    return dict(re.findall(r"^\| (`.+?`) \|(.*?)\|", section(page, heading), re.MULTILINE))


def names(page, heading):
    """The names in the first column of the tables under a heading."""
    return re.findall(r"`([\w-]+)", " ".join(table(page, heading)))


def schema_of(side):
    schema = json.loads((ROOT / "docs" / "protocol.schema.json").read_text())
    return Draft202012Validator({"$ref": f"#/$defs/{side}", "$defs": schema["$defs"]})


def flags_of_serve():
    serve = typer.main.get_command(app).commands["serve"]
    return {flag for parameter in serve.params for flag in parameter.opts} - {"--lang"}


def test_the_generated_pages_are_up_to_date():
    for path, text in reference.files().items():
        assert path.read_text(encoding="utf-8") == text, "run `make docs`"


def test_every_request_and_message_says_what_it_is_for():
    assert [kind for kind in (*REQUESTS.values(), *MESSAGES.values()) if not kind.__doc__] == []


async def test_the_protocols_example_runs_and_its_frames_fit_the_schema(site):
    requests, messages = schema_of("request"), schema_of("message")
    example, patch = blocks("protocol.md", "text")
    messages.validate(json.loads(patch[1:]))
    token = code = None
    for line in example.splitlines():
        if line.startswith("/ws"):
            peer = await site.connect(code)
        elif line.startswith(">"):
            request = json.loads(line[1:].replace("TOKEN", str(token)))
            requests.validate(request)
            await peer.send(**request)
        else:
            fields = {k: v for k, v in json.loads(line[1:]).items() if v not in ("TOKEN", "CODE")}
            message = await peer.expect(**fields)
            token, code = message.get("token", token), message.get("room", code)
            for heard in (message, *peer.unread):
                messages.validate(heard)
    assert message["type"] == "results"
    assert not requests.is_valid({"type": "move", "race": 1, "seq": "1", "move": "d"})


def test_every_setting_and_error_code_is_documented():
    assert names("protocol.md", "Settings") == list(Settings.__struct_fields__)
    assert set(names("protocol.md", "Errors")) == set(Code)


def test_every_flag_of_the_server_and_every_limits_default_is_documented():
    assert set(names("operating.md", "Flags")) == flags_of_serve()
    defaults = re.findall(r"\d+", " ".join(table("operating.md", "Limits").values()))
    limits = zip(names("operating.md", "Limits"), map(int, defaults), strict=True)
    assert dict(limits) == asdict(Limits())


async def test_every_metric_is_documented(serve):
    site = await serve(metrics_token="secret")
    _, _, metrics = await http(site.url, "/metrics", Authorization="Bearer secret")
    served = re.findall(r"^# TYPE solrace_(\w+)", metrics.decode(), re.MULTILINE)
    documented = names("operating.md", "Health, metrics and logs")
    assert set(documented) == {name for name in served if not name.endswith("_created")}


def test_compose_passes_on_every_setting_that_the_container_does_not_fix():
    passed = re.findall(r"^  SOLRACE_(\w+):", (ROOT / "compose.yaml").read_text(), re.MULTILINE)
    fixed = {"--host", "--port", "--data", "--advertise", "--open", "--unlimited"}
    assert {f"--{name.lower().replace('_', '-')}" for name in passed} == flags_of_serve() - fixed


def test_the_readme_leads_to_every_page():
    linked = re.findall(r"([\w-]+\.md)\)", section("README.md", "Docs"))
    assert sorted(linked) == sorted(PAGES.keys() - {"README.md"})


@pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
def test_links_lead_somewhere(page):
    text = re.sub("`[^`\n]+`", "code", page.read_text())
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", text):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall("^#+ (.+)", target.read_text(), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings]
            assert anchor in slugs + [f"{slug}-1" for slug in slugs if slugs.count(slug) > 1]


def test_every_command_and_flag_that_the_docs_show_exists():
    commands = typer.main.get_command(app).commands
    text = "\n".join(page.read_text() for page in PAGES.values())
    code = "\n".join(map("".join, re.findall(r"```sh\n((?s:.*?))```|`(solrace .*?)`", text)))
    shown = re.findall(r"^(?:.venv/bin/)?solrace ([a-z]+)([^#\n]*)", code, re.MULTILINE)
    assert {name for name, _ in shown} == set(commands)
    for name, rest in shown:
        family = [commands[name], *getattr(commands[name], "commands", {}).values()]
        flags = {"--help", *(flag for one in family for each in one.params for flag in each.opts)}
        assert set(re.findall(r"--[\w-]+", rest)) <= flags, name


def test_every_benchmark_and_file_that_the_docs_name_exists():
    text = "\n".join(page.read_text() for page in PAGES.values())
    for module in re.findall(r"[ `]((?:bench|docs)(?:\.\w+)+)", text):
        assert find_spec(module), module
    folders = ("protocol", "server", "client_cli", "bench", "tests", "docs", "deploy")
    files = [path.as_posix() for folder in folders for path in (ROOT / folder).rglob("*.py")]
    for name in re.findall(r"`([\w/]+\.py)`", text):
        assert name == "bot.py" or any(file.endswith(f"/{name}") for file in files), name
