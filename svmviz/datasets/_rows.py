"""From the bytes of a CSV, TSV or .xlsx file to rows of text."""

import csv
import io
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, NamedTuple

import openpyxl

from svmviz.datasets._cells import is_number

MOST_BYTES, MOST_CELLS, MOST_LINES, MOST_COLUMNS = 100_000_000, 10_000_000, 2**20, 20_000
_SMALLER = "Save a sample of its rows, or fewer columns. A fit takes up to 50,000 rows."
_RESAVE = "Open it in a spreadsheet program, and save it as “CSV UTF-8” or as .xlsx."


class Row(NamedTuple):
    """`breaks` counts the line breaks inside earlier cells, which a spreadsheet does not."""

    line: int
    cells: list[str]
    breaks: int = 0

    @property
    def place(self) -> str:
        row = f" (row {self.line - self.breaks:,} in a spreadsheet)" if self.breaks else ""
        return f"{self.line:,}{row}"

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


def check_size(size: int, what: str = "The file is") -> None:
    if size > MOST_BYTES:
        raise ValueError(f"{what} {size / 1e6:,.1f} MB, and the limit is 100 MB. {_SMALLER}")


def read_rows(content: bytes) -> tuple[list[Row], str, list[str]]:
    """The rows that are not blank, a text file's separator, and a workbook's unread tables."""
    check_size(len(content))
    if content.startswith(b"PK\x03\x04"):
        rows, others = _first_table(content)
        return rows, "", others
    problem = f"The file is neither UTF-8 text nor an .xlsx workbook. {_RESAVE}"
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(problem) from None
    if "\0" in text:
        raise ValueError(problem)
    separator = max("\t;,|", key=lambda separator: _suitability(text[:1_000_000], separator))
    _check_shape(text.count("\n"), 0, text.count(separator))  # before the slow work of splitting
    return _collect(_split(text, separator)), separator, []


def _split(text: str, separator: str) -> Iterator[Row]:
    # Unless it is strict, a quote that is never closed swallows the rest of the file in silence.
    lines = io.StringIO(text, newline="")
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), 1
    try:
        for row, cells in enumerate(reader, 1):
            yield Row(line, cells, line - row)
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"Line {line:,} cannot be split into cells ({error}). A cell that opens with a "
            'quote must close with one, and a quote inside it is written "".'
        ) from None


def _suitability(text: str, separator: str) -> tuple[float, int]:
    """How many of the first rows a separator splits alike, and how many numbers that gives."""
    rows: list[list[str]] = []
    try:
        rows.extend(row.cells for row in islice(_split(text, separator), 50))
    except ValueError:
        if all(len(cells) < 2 for cells in rows):
            return 0.5, 0  # better than splitting nothing, so that the quote is what gets reported
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    numbers = sum(is_number(cell.strip()) for cells in rows for cell in cells[:100])
    return max(widths.values(), default=0), numbers


def _check_shape(lines: int, columns: int, cells: int) -> None:
    for count, most, what in (
        (lines, MOST_LINES, "lines"),
        (columns, MOST_COLUMNS, "columns"),
        (cells, MOST_CELLS, "cells"),
    ):
        if count > most:
            raise ValueError(f"The file has more than the limit of {most:,} {what}. {_SMALLER}")


def _collect(rows: Iterable[Row]) -> list[Row]:
    kept: list[Row] = []
    widest = seen = 0
    for line, cells, breaks in rows:
        seen += len(cells)
        cells = [cell.strip() for cell in cells]
        if any(cells):
            kept.append(Row(line, cells, breaks))
            widest = max(widest, len(cells))
        _check_shape(line, widest, max(seen, widest * len(kept)))
    return kept


def _first_table(content: bytes) -> tuple[list[Row], list[str]]:
    """The rows of the first sheet that has a table, and the names of later sheets that have one."""
    sheets = _visible_sheets(content)
    for sheet in sheets:
        if _is_table(rows := _collect(_sheet_rows(sheet))):
            return rows, [s.title for s in sheets if _is_table(islice(_sheet_rows(s), 50))]
    return [], []


def _is_table(rows: Iterable[Row]) -> bool:
    """Whether there is more here than a title or notes."""
    return sum(row.filled > 1 for row in rows) > 1


def _visible_sheets(content: bytes) -> Iterator[Any]:
    with _damage_explained(), zipfile.ZipFile(io.BytesIO(content)) as archive:
        size = sum(part.file_size for part in archive.infolist())
    check_size(size, "The workbook unpacks to")
    with _damage_explained(), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # openpyxl's are about styles, which do not matter here
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    return (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs record the wrong size
    with _damage_explained():
        for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
            yield Row(line, [_text(value) for value in values])


def _text(value: Any) -> str:
    text = "" if value is None else str(value)
    # A workbook's number 1.234 is never a thousand and more, and 1.2340 cannot be read as that.
    return f"{text}0" if isinstance(value, float) and text[-4:-3] == "." else text


@contextmanager
def _damage_explained() -> Iterator[None]:
    """A damaged workbook can raise almost anything."""
    try:
        yield
    except Exception as error:
        raise ValueError(f"The file is damaged, or is not an .xlsx workbook. {_RESAVE}") from error
