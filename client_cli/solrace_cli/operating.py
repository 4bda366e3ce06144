"""The commands of whoever runs a server."""

from typing import Annotated

import typer

from solrace_cli.flags import Data, Language, data_folder, flag, spoken
from solrace_protocol.links import DEFAULT_PORT, parse_server

app = typer.Typer()


@app.command()
def serve(
    host: Annotated[
        str, flag("host", "Where to listen. 0.0.0.0 lets the network in.")
    ] = "127.0.0.1",
    port: Annotated[int, flag("port", "The port to serve on.", min=0, max=65535)] = DEFAULT_PORT,
    data: Data = None,
    redis: Annotated[
        str | None, flag("redis", "Keep rooms in this Redis, not in SQLite.", metavar="URL")
    ] = None,
    public_url: Annotated[
        str | None, flag("public-url", "The address in invitations, behind a proxy.", metavar="URL")
    ] = None,
    advertise: Annotated[
        str | None,
        flag("advertise", "This node's address for others. Not used yet.", metavar="URL"),
    ] = None,
    pool: Annotated[
        int, flag("pool", "Winnable deals of each kind to keep ready.", min=0, max=1000)
    ] = 5,
    unlimited: Annotated[bool, flag("unlimited", "Lift the rate limits, for tests.")] = False,
    open_browser: Annotated[
        bool, flag("open", "Open the front page, where there is a desktop.")
    ] = False,
    lang: Language = None,
) -> None:
    """Run a server, with the browser client."""
    from solrace_cli import serving
    from solrace_cli.printing import print_welcome

    config = serving.Config(
        host=host,
        port=port,
        data=data_folder(data),
        redis=redis or None,
        public_url=parse_server(public_url) if public_url else None,
        pool=pool,
        unlimited=unlimited,
    )

    def on_ready(addresses: serving.Addresses) -> None:
        print_welcome(spoken(), addresses.local, addresses.public or addresses.network)
        if open_browser:
            serving.open_on_desktop(addresses.local)

    serving.serve(config, on_ready)
