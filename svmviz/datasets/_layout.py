"""Finding the table among a file's rows: its header, its body, and the lines that are neither."""

from collections import Counter
from itertools import islice, pairwise, zip_longest
from statistics import mode

from svmviz.datasets._cells import is_number, is_word
from svmviz.datasets._rows import Row

_TOTALS = ("total", "totals", "grand total", "sum", "mean", "average")


def lay_out(rows: list[Row]) -> tuple[Row | None, list[Row]]:
    """The header, if there is one, and the rows of data."""
    head = list(islice((row for row in rows if row.filled > 1), 200))
    if len(head) < 2:
        raise ValueError(
            "The file holds no table. It needs two or more rows and columns, with commas, "
            "semicolons or tabs between the cells."
        )
    start, has_header = _start(head)
    top, header = head[start].line, head[start].cells if has_header else []
    body = [row for row in rows if row.line >= top and row.cells != header and not _is_note(row)]
    firsts = [row.cells[0] for row in body]
    if body and firsts[-1].lower().rstrip(":") in _TOTALS and firsts.count(firsts[-1]) == 1:
        body.pop()
    if not body:
        raise ValueError("The file has a header, but no rows of data below it.")

    if (
        header
        and len(set(firsts)) == len(firsts)
        and all(len(row.cells) == len(header) + 1 and row.cells[-1] for row in body)
    ):
        header = ["", *header]  # R's write.table gives its row names no heading at all
    width = len(header) or mode(len(row.cells) for row in body)
    for row in body:
        if any(row.cells[width:]):
            raise ValueError(
                f"Line {row.place} has {len(row.cells)} cells, but the table has {width} columns. "
                "Remove the extra cell, or put quotes round a cell that holds the separator."
            )
    return Row(top, header) if has_header else None, body


def _is_note(row: Row) -> bool:
    """A lone word is a note, but a lone number may be what is left of a row with gaps."""
    return row.filled == 1 and (len(row.cells) == 1 or is_word(max(row.cells)))


def _start(rows: list[Row]) -> tuple[int, bool]:
    """Where the table starts, below any titles, and whether that row is a header."""
    lower = rows[len(rows) // 2 :]
    width = mode(row.filled for row in lower)
    numeric = {c for c, cells in enumerate(_columns(lower)) if _mostly_numbers(cells)}

    def measures(row: Row) -> list[str]:
        return [cell for c, cell in enumerate(row.cells) if c in numeric]

    is_data = (row.filled >= width and _mostly_numbers(measures(row)) for row in rows)
    first = next((index for index, found in enumerate(is_data) if found), len(rows))
    above = [index for index in range(first) if 2 * rows[index].filled > width]
    most = max(row.filled for row in lower)

    def misfit(index: int) -> tuple[bool, int, int]:
        cells = rows[index].cells
        return cells[0].startswith("# "), abs(rows[index].filled - most), sum(map(is_number, cells))

    start = min(above, key=misfit, default=first)
    if any(map(is_word, measures(rows[start]))):
        return start, True
    return start, _heads(rows[start].cells, rows[start + 1 :], numeric)


def _heads(cells: list[str], below: list[Row], numeric: set[int]) -> bool:
    """Whether a row is a header although it has no words above the numbers."""
    # A name is not found again in a column whose every other word is.
    new = [
        cell not in column and is_word(cell)
        for c, (cell, column) in enumerate(zip(cells, _columns(below), strict=False))
        if c not in numeric and len(column) >= 10 and min(Counter(column).values()) > 1
    ]
    if new:
        return 2 * sum(new) > len(new)
    # Years, wavelengths and pandas' own names are whole numbers that rise in even steps.
    names = [cell for cell in cells if is_number(cell)]
    if len(names) < 3 or not all(name.isdecimal() for name in names):
        return not numeric
    steps = {float(after) - float(before) for before, after in pairwise(names)}
    return len(steps) == 1 and min(steps) > 0 and any("." in "".join(row.cells) for row in below)


def _columns(rows: list[Row]) -> list[tuple[str, ...]]:
    return list(zip_longest(*(row.cells for row in rows), fillvalue=""))


def _mostly_numbers(cells: list[str] | tuple[str, ...]) -> bool:
    return sum(map(is_number, cells)) > sum(map(is_word, cells))
