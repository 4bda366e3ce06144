"""The optional build with a compiled solver gives exactly the answers of the plain one."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ANSWERS = """
from dataclasses import replace
from solrace_protocol.rules.deals import deal
from solrace_protocol.rules.games import GAMES, VARIANTS
from solrace_server.solver import search, tree

print(tree.__file__)
for game in GAMES.values():
    for options in ({}, *VARIANTS.get(game.id, {}).values()):
        for seed in "1234":
            variant = replace(game, **options)
            verdict, moves, positions = search.solve(variant, deal(variant, seed), 2500)
            print(verdict, positions, *moves)
"""


def answers(**environment):
    command = [sys.executable, "-c", ANSWERS]
    return subprocess.check_output(command, env=os.environ | environment, text=True).splitlines()


@pytest.mark.skipif(not shutil.which("cc"), reason="there is no C compiler")
@pytest.mark.timeout(300)
def test_the_compiled_solver_answers_as_the_plain_one_does(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", tmp_path]
    environment = os.environ | {"HATCH_BUILD_HOOKS_ENABLE": "true"}
    subprocess.run(build, cwd=ROOT, env=environment, check=True)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")

    plain_file, *plain = answers()
    compiled_file, *compiled = answers(PYTHONPATH=str(tmp_path / "site"))

    assert plain_file.endswith(".py")
    assert not compiled_file.endswith(".py")
    assert {line.split()[0] for line in plain} == {"won", "lost", "unknown"}
    assert compiled == plain
