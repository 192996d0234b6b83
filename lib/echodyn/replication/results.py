"""Result files: tables as CSV and arrays as NPZ, each with a checksum so that damage cannot pass as data."""

import hashlib
from collections.abc import Callable, Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from echodyn.files import replacing


class ResultError(Exception):
    """A problem that the user can act on without a traceback."""


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _checksum_path(path: Path) -> Path:
    return path.with_name(f".{path.name}.sha256")


def write(path: Path, writer: Callable[[Path], object]) -> None:
    """Let `writer` fill a temporary file, record its checksum, and move it to `path`."""
    with replacing(path) as partial:
        writer(partial)
        _checksum_path(path).write_text(checksum(partial))


def intact(path: Path) -> Path:
    """Return the path if the file is as its job wrote it."""
    record = _checksum_path(path)
    if not record.exists() or record.read_text() != checksum(path):
        raise ResultError(f"{path} is truncated or was changed after it was computed. Delete it and run again.")
    return path


def write_text(path: Path, text: str) -> None:
    write(path, lambda partial: partial.write_text(text, encoding="utf-8"))


def write_arrays(path: Path, arrays: Mapping[str, Any]) -> None:
    write(path, lambda partial: np.savez(partial, allow_pickle=False, **arrays))


def write_table(path: Path, rows: Any) -> None:
    """Write a data frame, or a list of dictionaries with one for each row."""
    import pandas as pd

    write(path, lambda partial: pd.DataFrame(rows).to_csv(partial, index=False, lineterminator="\n"))


def read_text(path: Path) -> str:
    return intact(path).read_text(encoding="utf-8")


def read(path: Path) -> Any:
    """A CSV file as a data frame, an NPZ file as an object with an attribute for each array, the rest as text."""
    if path.suffix == ".csv":
        import pandas as pd

        return pd.read_csv(intact(path), dtype={"section": str})
    if path.suffix == ".npz":
        with np.load(intact(path), allow_pickle=False) as archive:
            return SimpleNamespace(**{name: archive[name][()] for name in archive})
    return read_text(path)
