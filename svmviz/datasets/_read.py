"""Reading a user's file."""

import os
import warnings
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, zip_longest
from pathlib import Path

import numpy as np

from svmviz.datasets._cells import ID_NAME, MISSING, TARGET_NAMES, is_number, readings, unquoted
from svmviz.datasets._column import Column, decimal_marks, quote, read_column
from svmviz.datasets._dataset import Dataset
from svmviz.datasets._layout import lay_out
from svmviz.datasets._rows import MOST_BYTES, Row, check_size, read_rows
from svmviz.datasets._table import Key, Table, counted, listed
from svmviz.models._checks import MOST_ROWS


def read_table(
    path: str | os.PathLike[str],
    target: Key | None = None,
    features: Sequence[Key] | None = None,
    *,
    task: str | None = None,
    classes: Sequence[object] | None = None,
) -> Dataset:
    """Read a CSV, TSV or .xlsx file. A warning counts the rows and columns that are left out.

    Parameters
    ----------
    target : a column's name, or its position from 0. By default the last column that is named
        target, class, label, species or outcome, or else the last that is mostly filled.
    features : names or positions. By default every other column of numbers that is not an ID.
    task : "classification" or "regression". By default words are classes, and so are whole
        numbers that repeat and take at most ten values.
    classes : the classes whose rows to keep. By default all of them.
    """
    data, notes = open_table(path).dataset(target, features, task)
    if classes is not None:
        data = _only(data, classes)
    if len(data.y) > MOST_ROWS:
        notes.append(f"A fit takes up to {MOST_ROWS:,} of its {len(data.y):,} rows: use a sample.")
    if notes:
        warnings.warn(f"{data.name}: {' '.join(notes)}", stacklevel=2)
    return data


def _only(data: Dataset, classes: Sequence[object]) -> Dataset:
    if not data.class_names:
        raise ValueError(
            f"The target, {quote(data.target_name)}, was read as a measurement, so it has no "
            "classes to keep. Name another target, or give task='classification'."
        )
    wanted = set(map(str, [classes] if isinstance(classes, str) else classes))
    kept = {label: name for label, name in data._classes.items() if name in wanted}
    if not wanted or len(kept) < len(wanted):
        names = listed([quote(name) for name in data.class_names], 20)
        raise ValueError(f"The classes of {quote(data.target_name)} are {names}, not {classes!r}.")
    rows = np.isin(data.y, list(kept))
    return replace(data, X=data.X[rows], y=data.y[rows], class_names=tuple(kept.values()))


def open_table(path: str | os.PathLike[str]) -> Table:
    file = Path(os.path.expanduser(path))
    try:
        check_size(file.stat().st_size)
        with file.open("rb") as stream:
            content = stream.read(MOST_BYTES + 1)  # a pipe or a device has no size to check
    except OSError as error:
        raise ValueError(
            f"Cannot open “{file}”: {error.strerror}. Give a file's full path, or its path "
            f"from {Path.cwd()}."
        ) from None
    return parse_table(content, file.stem)


def parse_table(content: bytes, name: str) -> Table:
    rows, separator, unread = read_rows(content)
    header, body = lay_out(rows)
    mark = _decimal_mark(body, separator)
    grid = zip_longest(header.cells if header else [], *(row.cells for row in body), fillvalue="")
    columns: list[Column] = []
    named: list[int] = []
    for heading, *cells in filter(any, grid):
        position = len(columns)
        title = unquoted(heading) if heading else f"column {position}"
        values, fault = read_column(title, cells, body, mark)
        first = not position and body[0].filled > 2  # a curve's only x may well be 1, 2, 3, …
        is_id = _is_id(heading if header else title, cells, first)
        measured = cells[0].endswith("e0")  # how `to_csv` marks whole numbers that are no labels
        columns.append(Column(title, values, is_id, measured, fault))
        if heading.lower() in TARGET_NAMES:
            named.append(position)
    filled = [position for position, column in enumerate(columns) if column.missing.mean() < 0.5]
    target = max(named or filled, default=-1)
    return Table(name, columns, target, _layout_notes(rows, header, body, unread))


def _decimal_mark(body: list[Row], separator: str) -> str:
    """The mark that the table's numbers show, or "" if 1,234 could be either."""
    marked = (cell for row in body for cell in row.cells if "." in cell or "," in cell)
    point, comma = readings(list(islice(marked, 5000)))
    # Only a file with semicolons or with commas in its numbers casts doubt on a decimal point.
    doubt = separator == ";" or (point > comma).any()
    return decimal_marks(point, comma) or ("" if doubt else ".")


def _is_id(heading: str, cells: list[str], first: bool) -> bool:
    """Whether a column is named as an ID and could be one, or is the first and counts the rows."""
    named = ID_NAME.fullmatch(heading) or (first and not heading)
    if not (named or first):
        return False
    given = [cell.removesuffix(".0") for cell in cells if cell not in MISSING]
    if named and not any("." in cell or "," in cell for cell in given):
        return len(set(given)) == len(given) or heading.lower().endswith("id")
    counts = (list(map(str, range(start, start + len(cells)))) for start in (0, 1))
    return len(cells) >= 10 and cells in counts


def _layout_notes(
    rows: list[Row], header: Row | None, body: list[Row], unread: list[str]
) -> tuple[str, ...]:
    notes, used = [], {row.line for row in body}
    if unread:
        names = listed([quote(name) for name in unread])
        notes.append(f"Read the first table, and not {names}. To read another, move it first.")
    if header is None:
        notes.append("Found no header, so the first row is data.")
    else:
        used.add(header.line)
        if any(map(is_number, header.cells)):
            notes.append(f"Took line {header.line} as the header, although it has numbers.")
    if skipped := [str(row.line) for row in rows if row.line not in used]:
        count, which = counted(len(skipped), "line"), "lines" if skipped[1:] else "line"
        notes.append(f"Skipped {count} of titles or notes: {which} {listed(skipped)}.")
    return tuple(notes)
