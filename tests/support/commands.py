"""Runs a `solrace` command in this process, which is far quicker than starting another."""

import io
import os
from contextlib import redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from unittest.mock import patch

from solrace_cli.commands import app, cli
from solrace_cli.files.fetching import in_thread


def solrace(*arguments, **environment):
    """Like `processes.solrace`. Not for `serve`, which sets up the process that it runs in."""
    words = list(map(str, arguments))
    with (
        patch.dict(os.environ, environment),
        redirect_stdout(io.StringIO()) as printed,
        redirect_stderr(io.StringIO()) as errors,
    ):
        code = cli.run(words)
    return CompletedProcess(words, code, printed.getvalue(), errors.getvalue())


async def run(*arguments):
    """What it prints. A refusal is raised."""
    words = list(map(str, arguments))
    with redirect_stdout(io.StringIO()) as printed:
        await in_thread(lambda: app(words, prog_name="solrace", standalone_mode=False))
    return printed.getvalue()
