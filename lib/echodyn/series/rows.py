"""The rows of a text file or a spreadsheet, as cells of text."""

import csv
import gzip
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple

from echodyn.series.cells import kind_of

MAX_SAMPLES = 10_000_000
_MAX_LINE_LENGTH = 1 << 20
_SEPARATORS = ("\t", ";", "|", ",", " ")
_COMMENT_MARKS = ("#", "%", "//")
_SNIFFED_LINES = 2000


class Row(NamedTuple):
    number: int
    cells: list[str]
    is_comment: bool = False


def too_long() -> ValueError:
    return ValueError(f"there are more than the limit of {MAX_SAMPLES:,} samples; analyse a part, or thin them out")


def _open(path: Path, mode: str) -> IO[Any]:
    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    return opener(path, mode) if mode == "rb" else opener(path, mode, encoding="utf-8-sig", errors="replace")


def _check_size(path: Path) -> None:
    lines = 0
    with _open(path, "rb") as file:
        while block := file.read(_MAX_LINE_LENGTH):
            if b"\0" in block:
                raise ValueError("this is not UTF-8 text; save it as CSV (UTF-8), .xlsx or .npy")
            ends = max(block.count(b"\n"), block.count(b"\r"))
            if not ends and len(block) == _MAX_LINE_LENGTH:
                raise ValueError("a line is over a megabyte long; put each sample on a line of its own")
            if (lines := lines + ends) > MAX_SAMPLES + _SNIFFED_LINES:
                raise too_long()


def _is_comment(line: str) -> bool:
    """A spreadsheet's #N/A starts like a comment, and is a missing value."""
    text = line.lstrip('"')
    return text.startswith(_COMMENT_MARKS) and kind_of(re.split(r'[\s,;|"]', text)[0]) != "missing"


def _split(lines: Iterable[str], separator: str) -> Iterator[Row]:
    for number, raw in enumerate(lines, 1):
        line = raw.strip(" \r\n")
        if comment := (line[:1] in '#%/"' and _is_comment(line)):
            line = line.lstrip("#%/ ")
        elif " # " in line and line[0] in "+-.0123456789":
            line = line.partition(" # ")[0]
        if '"' in line:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        else:
            cells = line.split(None if separator == " " else separator)
        cells = [cell.strip() for cell in cells]
        if any(cells):
            yield Row(number, cells, comment)


def _fit(lines: list[str], separator: str) -> tuple[float, int]:
    """The share of cells that are numbers or dates, counting only rows of the commonest width; and that width."""
    rows = [row.cells for row in _split(lines, separator) if not row.is_comment][-200:]
    if not rows:
        return 0, 0
    width = Counter(map(len, rows)).most_common(1)[0][0]
    kinds = [[kind_of(cell) for cell in cells] for cells in rows if len(cells) == width]
    return sum("number" in each for each in kinds) / len(rows) * (
        0.5 + sum(kind != "text" for each in kinds for kind in each) / len(kinds) / width
    ), width


def _choose_separator(lines: list[str], decimal: str | None) -> str:
    fits = {separator: _fit(lines, separator) for separator in _SEPARATORS}
    for separator in _SEPARATORS[:3]:
        if fits[separator][1] > 1 and fits[separator][0] > 0.3:
            return separator
    (whole, _), (by_comma, comma_width), (by_space, space_width) = (fits[separator] for separator in "\t, ")
    if whole > 1.3 and comma_width < 3:
        # Each line is one number, 1,5 among them, unless a header or a counter shows two columns.
        rows = [row.cells for row in _split(lines, ",") if not row.is_comment]
        data = [cells for cells in rows if kind_of(cells[0]) != "text"]
        header = rows[rows.index(data[0]) - 1] if rows[0] is not data[0] else None
        paired = decimal != "," and comma_width == 2 and (len(header) == 2 if header else True)
        return "," if paired and all(len(cells) == 2 for cells in data) else "\t"
    if space_width > 1 and (by_space > by_comma + 0.05 or comma_width == 1 or (decimal == "," and by_space > 1.3)):
        return " "
    return ","


def text_rows(path: Path, decimal: str | None) -> tuple[str, Iterator[Row]]:
    """The separator, and the rows that are not empty."""
    _check_size(path)
    with _open(path, "rt") as file:
        separator = _choose_separator(list(islice(file, _SNIFFED_LINES)), decimal)

    def rows() -> Iterator[Row]:
        with _open(path, "rt") as file:
            yield from _split(file, separator)

    return separator, rows()


def sheet_rows(path: Path, sheet: str | None) -> Iterator[Row]:
    """The rows of a workbook's only sheet with data, or of the one named."""
    from openpyxl import load_workbook

    def rows(name: str) -> Iterator[Row]:
        book[name].reset_dimensions()
        for number, values in enumerate(book[name].iter_rows(values_only=True), 1):
            cells = ["" if value is None else str(value).strip() for value in values]
            if any(cells):
                yield Row(number, cells, _is_comment(cells[0]))

    with path.open("rb") as file:
        book = load_workbook(file, read_only=True, data_only=True)
        names = [each.title for each in book.worksheets]
        filled = [
            name
            for name in names
            if sum(any(kind_of(cell) == "number" for cell in row.cells) for row in islice(rows(name), 200)) > 20
        ]
        if sheet not in (None, *names) or (sheet is None and len(filled) > 1):
            raise ValueError(f"choose a sheet with --sheet; the workbook has {', '.join(map(repr, names))}")
        yield from rows(sheet or (filled or names)[0])
