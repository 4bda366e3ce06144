"""Adds the solver's inner loop to a wheel, compiled by mypyc from the same source.

It runs only when asked for, so an ordinary install needs no compiler:

    HATCH_BUILD_HOOKS_ENABLE=true pip install .
"""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_PACKAGES = ("protocol/solrace_protocol", "server/solrace_server")
_MODULES = ("deadlock", "novelty", "position", "purpose", "steps", "tree")


class CompiledSolver(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # mypyc writes beside the source, so it is given a copy.
        self._folder = TemporaryDirectory()
        copy = Path(self._folder.name)
        for package in map(Path, _PACKAGES):
            shutil.copytree(self.root / package, copy / package.name)
        sources = [f"solrace_server/solver/{module}.py" for module in _MODULES]
        subprocess.run([sys.executable, "-m", "mypyc", *sources], cwd=copy, check=True)

        compiled = "*" + sysconfig.get_config_var("EXT_SUFFIX")
        for path in (*copy.glob(compiled), *copy.glob(f"solrace_server/solver/{compiled}")):
            build_data["force_include"][str(path)] = path.relative_to(copy).as_posix()
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()
