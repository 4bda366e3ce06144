"""The commands of whoever runs a server."""

import gc
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from solrace_cli.commands.flags import Data, Language, argument, bad_value, data_folder, flag
from solrace_cli.commands.language import answer_catalogue
from solrace_protocol.errors import SolraceError
from solrace_protocol.links import DEFAULT_PORT, parse_server

Redis = Annotated[str | None, flag("redis", "URL")]


class LogFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


def _some_days(days: float | None) -> float | None:
    if days is not None and not days > 0:
        raise bad_value("usage.keep")
    return days


def serve(
    host: Annotated[str, flag("host", "ADDRESS")] = "127.0.0.1",
    port: Annotated[int, flag("port", "N", min=0, max=65535)] = DEFAULT_PORT,
    data: Data = None,
    redis: Redis = None,
    public_url: Annotated[str | None, flag("public-url", "URL")] = None,
    advertise: Annotated[str | None, flag("advertise", "URL")] = None,
    proxy: Annotated[list[str] | None, flag("proxy", "IP|NETWORK")] = None,
    webhook_allow: Annotated[list[str] | None, flag("webhook-allow", "IP|NETWORK")] = None,
    limit: Annotated[list[str] | None, flag("limit", "NAME=N")] = None,
    unlimited: Annotated[bool, flag("unlimited")] = False,
    room_password: Annotated[str | None, flag("room-password", "TEXT")] = None,
    keep: Annotated[
        float | None, flag("keep", "DAYS", min=0, max=36500, callback=_some_days)
    ] = None,
    pool: Annotated[int, flag("pool", "N", min=0, max=1000)] = 5,
    metrics_token: Annotated[str | None, flag("metrics-token", "TEXT")] = None,
    admin_token: Annotated[str | None, flag("admin-token", "TEXT")] = None,
    log_format: Annotated[LogFormat, flag("log-format", "text|json")] = LogFormat.TEXT,
    open_browser: Annotated[bool, flag("open")] = False,
    lang: Language = None,
) -> None:
    gc.disable()  # imports make no garbage, and collecting among them takes a tenth of start-up
    from solrace_cli.commands import logs, serving

    limits = serving.Limits().lifted() if unlimited else serving.Limits()
    config = serving.Config(
        host=host,
        port=port,
        data=data_folder(data),
        redis=redis or None,
        advertise="ws" + parse_server(advertise).removeprefix("http") if advertise else None,
        public_url=parse_server(public_url) if public_url else None,
        proxies=serving.parse_proxies(_listed(proxy)),
        webhook_allow=serving.parse_webhook_allow(_listed(webhook_allow)),
        pool=pool,
        keep_days=keep,
        limits=limits.changed(_listed(limit)),
        room_password=room_password or None,
        metrics_token=metrics_token or None,
        admin_token=admin_token or None,
    )

    def on_ready(addresses: serving.Addresses) -> None:
        serving.print_welcome(
            answer_catalogue(lang), addresses.local, addresses.public or addresses.network
        )
        if open_browser:
            serving.open_on_desktop(addresses.local)

    logs.set_up(as_json=log_format is LogFormat.JSON)
    serving.serve(config, on_ready)


def backup(
    file: Annotated[Path, argument("FILE")],
    data: Data = None,
    redis: Redis = None,
    lang: Language = None,
) -> None:
    from solrace_cli.commands import maintenance

    contents = maintenance.back_up(data_folder(data), redis or None, file)
    words = answer_catalogue(lang)
    print(words.say("store.saved", path=file), words.say("store.holds", **contents._asdict()))
    if contents.damaged:
        raise SolraceError(words.say("store.left_out", parts=contents.damaged))


def restore(
    file: Annotated[Path, argument("FILE")],
    data: Data = None,
    redis: Redis = None,
    lang: Language = None,
) -> None:
    from solrace_cli.commands import maintenance

    contents = maintenance.restore(data_folder(data), redis or None, file)
    words = answer_catalogue(lang)
    print(words.say("store.restored"), words.say("store.holds", **contents._asdict()))


def check(data: Data = None, redis: Redis = None, lang: Language = None) -> None:
    from solrace_cli.commands import maintenance

    counts = maintenance.check(data_folder(data), redis or None, on_fault=print)
    words, old, faults = answer_catalogue(lang), counts["old rooms"], counts["faults"]
    holds = "store.holds_old" if old else "store.holds"
    print(words.say(holds, rooms=counts["rooms"], old=old, items=counts["items"]))
    print(words.say("store.faults" if faults else "store.sound", faults=faults))
    if faults:
        raise typer.Exit(1)


def _listed(flags: list[str] | None) -> list[str]:
    """A flag may be repeated, or hold several values with commas between."""
    return [value for values in flags or () for value in values.replace(",", " ").split()]
