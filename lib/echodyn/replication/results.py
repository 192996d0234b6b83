"""Result files: tables as CSV and arrays as NPZ. Each is written whole or not at all, and checked when it is read.

NumPy and pandas are imported on use, because many jobs need neither.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from echodyn import files
from echodyn.replication.seals import is_intact

if TYPE_CHECKING:
    import pandas as pd

Archive = TypeVar("Archive")
# One row of a table, by the names of its columns.
Row: TypeAlias = dict[str, Any]
Table: TypeAlias = "pd.DataFrame | Iterable[Mapping[str, Any]]"


class ResultError(Exception):
    """A problem that the user can act on without a traceback."""


def intact(path: Path) -> Path:
    """Return the path if the file is as its job wrote it."""
    if not is_intact(path):
        raise ResultError(f"{path} is truncated or was changed after it was computed. Delete it and run again.")
    return path


def read_text(path: Path) -> str:
    return intact(path).read_text(encoding="utf-8")


def write_text(path: Path, text: str) -> None:
    files.write_text(path, text)


def read_table(path: Path) -> pd.DataFrame:
    import pandas as pd

    # As a number, section 4.10 would become 4.1.
    return pd.read_csv(intact(path), dtype={"section": str})


def write_table(path: Path, rows: Table) -> None:
    import pandas as pd

    with files.replacing(path) as partial:
        pd.DataFrame(rows).to_csv(partial, index=False, lineterminator="\n")


def read_archive(path: Path, kind: type[Archive]) -> Archive:
    import numpy as np

    with np.load(intact(path), allow_pickle=False) as arrays:
        # The empty index unwraps a number or a text, and leaves an array as it is.
        return kind(**{name: arrays[name][()] for name in arrays})


def write_archive(path: Path, archive: object) -> None:
    import numpy as np

    with files.replacing(path) as partial:
        np.savez(partial, allow_pickle=False, **vars(archive))
