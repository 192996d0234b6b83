"""The ``echodyn`` command."""

import argparse
import atexit
import gc
import json
import os
import sys
from pathlib import Path
from typing import Any

from echodyn.reading.options import OPTION_NAMES
from echodyn.replication.project import PROJECT

_FILES = "delimited text, .xlsx, .npy, .npz, .mat, .wav, HDF5 or Parquet; of several files, each is a trial"
_OBJECTS_BETWEEN_COLLECTIONS = 200_000
_INTERRUPTED = 130  # The shell's status for Ctrl-C.


def _add_reading_options(command: argparse.ArgumentParser) -> None:
    """One option for each key of `ReadingOptions`."""
    add = command.add_argument_group(
        "reading", "Most files need none of these; a message says when one does."
    ).add_argument
    add("--column", action="append", help="the values, by name or by number from 1; may be repeated")
    add("--time", metavar="COLUMN", help="the time column; 'none' for evenly spaced rows, or 'reversed'")
    add("--dt", type=float, help="the time between samples")
    add("--missing", action="append", metavar="CODE", help="marks a missing value; 'none' if nothing does")
    add("--trial", metavar="COLUMN", help="the column that tells runs apart, or 'restart' where the time turns back")
    add("--input", action="append", metavar="COLUMN", help="a known input, which drives the system; may be repeated")
    add("--rows", metavar="FIRST-LAST", help="read only these rows, as in 2-241 or 1000-")
    add("--layout", choices=["columns", "rows", "across"], help="a variable is a column, a row, or runs across rows")
    add("--sheet", help="the sheet of a workbook, or the array or group of an .npz, .mat or HDF5 file")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark, . or ,")
    add("--date-format", metavar="FORMAT", help="the form of the times, such as %%d/%%m/%%Y or %%M:%%S")
    add("--zone", help="the zone of local times, such as Europe/Berlin")
    add("--encoding", help="of text that is neither Unicode nor Windows-1252, such as cp1251")


class _Version(argparse.Action):
    """Looks the version up only when it is asked for."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib import metadata

        print(metadata.version("echodyn"))
        parser.exit()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="echodyn", description="Echo state networks for dynamical systems.")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("replicate", help="run the thesis's workflow in this folder; further arguments go to Snakemake")

    inspect = commands.add_parser("inspect", help="print, as JSON, how a file is read")
    inspect.set_defaults(run=_inspect)
    inspect.add_argument("files", type=Path, nargs="+", metavar="FILE", help=_FILES)
    _add_reading_options(inspect)

    analyse = commands.add_parser("analyse", aliases=["analyze"], help="forecast a series and find its invariants")
    analyse.set_defaults(run=_analyse)
    source = analyse.add_mutually_exclusive_group(required=True)
    source.add_argument("files", type=Path, nargs="*", default=[], metavar="FILE", help=_FILES)
    source.add_argument("--example", action="store_true", help="analyse one variable of the Lorenz system")
    analyse.add_argument("--out", type=Path, default=Path("analysis"), metavar="DIR", help="default: analysis")
    analyse.add_argument("--seed", type=int, default=0)
    analyse.add_argument("--workers", type=int, help="threads to use; default: one for each core, up to 8")
    _add_reading_options(analyse)

    forecast = commands.add_parser("forecast", help="continue new data with a saved model")
    forecast.set_defaults(run=_forecast)
    forecast.add_argument("model", type=Path, metavar="MODEL", help="such as the model.npz of an analysis")
    forecast.add_argument("files", type=Path, nargs="+", metavar="FILE", help=_FILES)
    forecast.add_argument(
        "--steps", type=int, metavar="N", help="default: 100, or as many as the last rows give inputs for"
    )
    forecast.add_argument("--out", type=Path, metavar="CSV", help="default: print the table")
    _add_reading_options(forecast)
    return parser


def _replicate(arguments: list[str]) -> None:
    # Later options override these. Snakemake's own default for the cores is an error.
    defaults = ["--cores", "all", "--snakefile", str(PROJECT / "Snakefile")]
    os.execv(sys.executable, [sys.executable, "-P", "-m", "snakemake", *defaults, *arguments])


def _example() -> Any:
    import pandas as pd

    from echodyn.systems.classic import lorenz

    system = lorenz()
    xi = system.trajectory([0, 1, 1.05], 12_000)[2_000:, 0]
    return pd.Series(xi, index=pd.Index([system.dt * k for k in range(len(xi))], name="time"), name="Lorenz ξ")


def _source(arguments: argparse.Namespace) -> Any:
    files = arguments.files
    if not files:
        return _example()
    return files if len(files) > 1 else files[0]


def _reading_options(arguments: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(arguments, name) for name in OPTION_NAMES}


def _inspect(arguments: argparse.Namespace) -> None:
    from echodyn.reading.read import read_series

    series = read_series(_source(arguments), **_reading_options(arguments))
    print(json.dumps(series.describe(), indent=1))


def _analyse(arguments: argparse.Namespace) -> None:
    from echodyn.analysis.analysis import analyse

    analysis = analyse(
        _source(arguments),
        arguments.out,
        seed=arguments.seed,
        workers=arguments.workers,
        progress=sys.stderr.isatty(),
        **_reading_options(arguments),
    )
    print(analysis.answer)
    for reason in analysis.summary()["reasons"]:
        print(f"- {reason}")
    print(f"See {arguments.out / 'index.html'}")


def _forecast(arguments: argparse.Namespace) -> None:
    from echodyn.analysis.continuation import check_out, continue_series
    from echodyn.files import write_text
    from echodyn.forecasting.forecaster import Forecaster
    from echodyn.loading import load_model

    if arguments.out:
        check_out(arguments.out, [arguments.model, *arguments.files])
    try:
        model = load_model(arguments.model)
    except ValueError as error:
        sys.exit(f"echodyn: {error}")
    if not isinstance(model, Forecaster):
        sys.exit(
            f"echodyn: {arguments.model} holds a bare {type(model).__name__}, which does not know the data's units; "
            "give a model from `echodyn analyse` or `fit_forecaster`"
        )
    continuation = continue_series(model, _source(arguments), arguments.steps, _reading_options(arguments))
    text = continuation.table.to_csv(index=False, lineterminator="\n")
    if arguments.out:
        write_text(arguments.out.resolve(), text)
    else:
        print(text, end="")
    for note in continuation.notes:
        print(note, file=sys.stderr)


def _cause(error: Exception, files: list[Path]) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    if isinstance(error, FileExistsError):
        return str(error)
    # Among several files, the error names the one at fault.
    return f"{files[0]}: {error}" if len(files) == 1 else str(error)


def main() -> None:
    """Run the command that the arguments name. Bad input ends it with one line and the status 1."""
    if sys.argv[1:2] == ["replicate"]:
        _replicate(sys.argv[2:])
    arguments = _parser().parse_args()
    # These commands give BLAS one thread, and its others would only spin while the libraries load.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # Those libraries make a million objects that last. Seeking garbage among them would take a tenth of a short run.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    try:
        arguments.run(arguments)
    except (ValueError, OSError) as error:
        sys.exit(f"echodyn: {_cause(error, arguments.files)}")
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
