"""What a workflow script receives, and the runner that calls its ``main(job)``.

A script sees only the parameters and files that its rule declares, so the workflow's idea of what depends
on what cannot drift from the truth.
"""

import argparse
import gc
import importlib
import json
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from echodyn.replication import results
from echodyn.replication.results import ResultError
from echodyn.replication.seeds import stream


class Settings(dict[str, Any]):
    """A section of the config, whose keys read as attributes."""

    def __getattribute__(self, key: str) -> Any:
        if key in self:  # First, since a setting may be called "values" or "items".
            return self[key]
        if hasattr(dict, key):
            return super().__getattribute__(key)
        raise AttributeError(f"{key!r} is not among the settings that the rule passes: {', '.join(self)}")


@dataclass(frozen=True)
class Job:
    """One run of a script.

    Attributes
    ----------
    config : the sections that the rule lists, each under the last part of its name
    members : the realisations that this batch of an ensemble computes
    """

    config: Settings
    inputs: list[Path]
    outputs: list[Path]
    members: range

    def rng(self, *names: str | int) -> np.random.Generator:
        """The random stream with this name under the master seed."""
        return stream(self.config.seed, *names)

    def read(self, name: str) -> Any:
        """The result ``results/<name>``: see `results.read`."""
        if (path := Path("results", name)) not in self.inputs:
            raise ResultError(f"the script reads {name}, which its rule does not list under reads")
        return results.read(path)

    def output(self, ending: str) -> Path:
        """The first output whose name ends so."""
        for path in self.outputs:
            if path.name.endswith(ending):
                return path
        raise ResultError(f"the script writes a file ending in {ending}, which its rule does not list under writes")

    def save_arrays(self, **arrays: Any) -> None:
        results.write_arrays(self.output(".npz"), arrays)

    def save_table(self, rows: Any, ending: str = ".csv") -> None:
        results.write_table(self.output(ending), rows)

    def save_members(self, name: str, measure: Callable[[np.random.Generator], dict[str, Any]]) -> None:
        """Save a row for each member, measured with its own random stream."""
        self.save_table({"member": i} | measure(self.rng(name, i)) for i in self.members)


def _load(script: str) -> ModuleType:
    """Import a script. Libraries make no garbage, and searching them for it would take a tenth of a short job."""
    gc.disable()
    module = importlib.import_module(script)
    gc.freeze()
    gc.enable()
    return module


def main() -> None:
    parser = argparse.ArgumentParser(description="Run one script of the workflow.")
    parser.add_argument("script")
    parser.add_argument("config", type=lambda text: json.loads(text, object_hook=Settings))
    parser.add_argument("--members", default="0-0")
    parser.add_argument("--inputs", nargs="*", type=Path)
    parser.add_argument("--outputs", nargs="*", type=Path)
    parser.add_argument("--log", type=Path, required=True)
    arguments = parser.parse_args()
    first, last = map(int, arguments.members.split("-"))
    inputs = [path for path in arguments.inputs if path.parts[0] != ".snakemake"]
    job = Job(arguments.config, inputs, arguments.outputs, range(first, last + 1))
    with arguments.log.open("w", encoding="utf-8") as sys.stderr:
        try:
            _load(arguments.script).main(job)
        except Exception as error:
            cause = str(error) if isinstance(error, ResultError | OSError | ValueError) else repr(error)
            print(f"\nError in {arguments.script}: {cause}\n", file=sys.__stderr__, flush=True)
            traceback.print_exc()
            sys.exit(1)
        finally:
            sys.stderr = sys.__stderr__


if __name__ == "__main__":
    main()
