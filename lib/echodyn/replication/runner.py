"""One job of the workflow: build its `Job`, call the script's ``main``, and seal what the script wrote."""

import argparse
import contextlib
import gc
import importlib.util
import json
import os
import resource
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from echodyn.replication.job import Files, Job
from echodyn.replication.project import PROJECT
from echodyn.replication.results import ResultError
from echodyn.replication.seals import seal
from echodyn.replication.settings.declared import declared_settings

if TYPE_CHECKING:
    from echodyn.replication.settings.config import Config

# Set this environment variable to a script's path, and its jobs stop in the debugger.
DEBUG_VARIABLE = "ECHODYN_DEBUG"


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Run one script of the workflow.")
    parser.add_argument("script", help="its path in the project")
    parser.add_argument("--settings", type=json.loads, required=True, help="JSON, by dotted keys")
    parser.add_argument("--values", type=json.loads, default={}, help="JSON")
    for option in ("--inputs", "--outputs", "--wildcards"):
        parser.add_argument(option, nargs="*", default=[], metavar="NAME=VALUE")
    parser.add_argument("--log", type=Path, required=True, help="logs/RULE.log, or a file in logs/RULE/")
    return parser.parse_args(arguments)


def _by_name(pairs: list[str]) -> dict[str, str]:
    return dict(pair.split("=", 1) for pair in pairs)


def _files(pairs: list[str]) -> Files:
    return Files({name: Path(path) for name, path in _by_name(pairs).items()})


def load_script(path: Path) -> Callable[[Job], None]:
    """A script's ``main``."""
    spec = importlib.util.spec_from_file_location(f"script_{path.stem}", path)
    if spec is None or spec.loader is None:
        raise ResultError(f"{path} is not a Python script")
    module = importlib.util.module_from_spec(spec)
    sys.modules[spec.name] = module  # A dataclass looks its module up there.
    spec.loader.exec_module(module)
    return module.main


def prepare(arguments: argparse.Namespace) -> tuple[Callable[[Job], None], "Config"]:
    """A job's ``main`` and its settings, with all that they import."""
    # Imports make no garbage, and searching them for it would take a tenth of a short job.
    gc.disable()
    script_main = load_script(PROJECT / arguments.script)
    config = declared_settings(arguments.settings)
    gc.freeze()
    gc.enable()
    return script_main, config


def _execute(arguments: argparse.Namespace, debug: bool) -> None:
    script_main, config = prepare(arguments)
    inputs = _files(arguments.inputs)
    if "records" not in inputs:
        raise ResultError("its rule lacks the input records=RECORDS")
    records = inputs.pop("records")
    job = Job(config, inputs, _files(arguments.outputs), _by_name(arguments.wildcards), arguments.values)
    if debug:
        _debug(script_main, job)
    else:
        script_main(job)
    for path in job.outputs.values():
        if not path.exists():
            raise ResultError(f"the script did not write {path}")
        seal(path, records)


def _debug(script_main: Callable[[Job], None], job: Job) -> None:
    """Run the script under pdb, stopped at the first line of its own ``main``, past any decorator."""
    import inspect
    import pdb

    code = inspect.unwrap(script_main).__code__
    debugger = pdb.Pdb()
    if code is not script_main.__code__:
        debugger.set_break(code.co_filename, code.co_firstlineno, funcname=code.co_name)
        debugger.rcLines.append("continue")
    debugger.runcall(script_main, job)


def _write_timing(arguments: argparse.Namespace, seconds: float) -> None:
    """Note the job's time and memory beside its log. Snakemake's own `benchmark` would count as an output."""
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    used = os.times()
    timing = {
        "rule": str(arguments.log.with_suffix("")).rpartition("logs/")[2].partition("/")[0],
        "output": next(iter(_by_name(arguments.outputs).values()), ""),
        "members": _by_name(arguments.wildcards).get("members", ""),
        "s": f"{seconds:.2f}",
        "cpu_time": f"{used.user + used.system + used.children_user + used.children_system:.2f}",
        "max_rss": f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * bytes_per_unit / 2**20:.0f}",
    }
    arguments.log.with_suffix(".tsv").write_text("\t".join(timing) + "\n" + "\t".join(timing.values()) + "\n")


def run(command_line: list[str]) -> int:
    """Run a job, and return its exit status."""
    started = time.perf_counter()
    arguments = parse(command_line)
    if os.getenv(DEBUG_VARIABLE) == arguments.script:
        _execute(arguments, debug=True)
        return 0
    with arguments.log.open("w", encoding="utf-8") as log, contextlib.redirect_stderr(log):
        try:
            _execute(arguments, debug=False)
        except Exception as error:
            cause = str(error) if isinstance(error, ResultError | OSError | ValueError) else repr(error)
            print(f"\nError in {arguments.script}: {cause}\n", file=sys.__stderr__, flush=True)
            traceback.print_exc()
            return 1
    _write_timing(arguments, time.perf_counter() - started)
    return 0


if __name__ == "__main__":
    sys.exit(run(sys.argv[1:]))
