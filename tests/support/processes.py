"""Real processes on loopback."""

import os
import socket
import subprocess
import sys

SOLRACE = [sys.executable, "-m", "solrace_cli"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def solrace(*arguments, **environment):
    command = [*SOLRACE, *map(str, arguments)]
    environment = {**os.environ, **environment}
    return subprocess.run(command, capture_output=True, text=True, env=environment, timeout=60)


class Process:
    def launch(self, command, ready):
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        for line in self.process.stdout:
            if ready in line:
                return
        raise AssertionError(f"{command} ended before it was ready")

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()


class ServerProcess(Process):
    def __init__(self, *flags):
        self.flags, self.port = flags, free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self):
        self.launch(
            [*SOLRACE, "serve", "--port", str(self.port), "--pool", "0", *map(str, self.flags)],
            self.url,
        )
