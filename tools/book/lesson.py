"""A saved notebook, made ready for the web: its explorers are run again and recorded."""

import ast
import contextlib
import io
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import ipywidgets
import matplotlib
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_output

from svmviz.explore import Explorer
from tools.book.plans import PLANS, Plan
from tools.book.recording import Recording, record
from tools.outline import NAVIGATION

MARKUP = 450_000  # bytes for the scripts, the styles, the font and the lists of states
PRINTED_LINES = 16  # on one slide


def prepare(notebook: NotebookNode, path: Path, limit: int, most_frames: float) -> None:
    """Put `recording` or `still` in the metadata of each cell that shows a widget."""
    notebook.cells = [cell for cell in notebook.cells if not cell.source.startswith(NAVIGATION)]
    number = path.stem.split("_")[0]
    plans = {shown: plan for (lesson, shown), plan in PLANS.items() if lesson == number}
    recorded = []
    for cell, expression, value in _run(notebook, path.parent):
        if isinstance(value, Explorer):
            cell.outputs = [out for out in cell.outputs if out.output_type == "stream"]
            recorded.append((cell, Recording(value, plans.pop(expression, Plan()))))
        elif isinstance(value, ipywidgets.Widget) or hasattr(value, "_ipython_display_"):
            cell.outputs = [out for out in cell.outputs if "image/png" in out.get("data", {})]
            cell.metadata.still = True
    if plans:
        raise ValueError(f"{path.name} shows no explorer {min(plans)!r}, which has a plan.")

    room = (limit - MARKUP - len(str(notebook))) * 3 // 4  # base64 adds a third
    record([recording for _, recording in recorded], room, most_frames)
    for cell, recording in recorded:
        cell.metadata.recording = recording.packed()
        cell.metadata.caption = recording.caption()
        recording.view.close()


def paged(notebook: NotebookNode) -> NotebookNode:
    """A copy for the deck, in which answers are unfolded and long printouts take more slides."""
    cells = []
    for cell in notebook.cells:
        if cell.source.startswith("<details>"):  # an answer waits for a key, and not a click
            cell = NotebookNode(cell, source=re.sub(r"\A.*|</details>", "", cell.source))
        outputs = cell.get("outputs", [])
        lines = outputs[-1].get("text", "").splitlines(keepends=True) if outputs else []
        hidden = cell.metadata.get("slideshow", {}).get("slide_type") in ("skip", "notes")
        if hidden or len(lines) <= PRINTED_LINES:
            cells.append(cell)
            continue
        first, *others = (new_output("stream", text=part) for part in _slidefuls(lines))
        cells.append(NotebookNode(cell, outputs=[*outputs[:-1], first]))
        further = {"slideshow": {"slide_type": "subslide"}}
        cells += [new_code_cell(outputs=[output], metadata=further) for output in others]
    return NotebookNode(notebook, cells=cells)


def heading(notebook: NotebookNode) -> dict[str, str]:
    """A lesson's number, its title, and its opening paragraph."""
    first, opening, *_ = notebook.cells[0].source.split("\n\n")
    number, title = re.fullmatch(r"# (\d*) ?(.*)", first).groups()
    return {"number": number, "title": title, "opening": opening}


def _slidefuls(lines: list[str]) -> Iterator[str]:
    """Cut after a blank line if that fills half a slide, and otherwise into equal parts."""
    while len(lines) > PRINTED_LINES:
        equal = math.ceil(len(lines) / math.ceil(len(lines) / PRINTED_LINES))
        blanks = [k for k in range(PRINTED_LINES // 2, PRINTED_LINES + 1) if lines[k - 1].isspace()]
        cut = max(blanks, default=equal)
        yield "".join(lines[:cut])
        lines = lines[cut:]
    yield "".join(lines)


def _run(notebook: NotebookNode, folder: Path) -> Iterator[tuple[NotebookNode, str, Any]]:
    """Run every cell, and give each that ends in an expression, with its text and value."""
    matplotlib.use("Agg")
    namespace: dict[str, Any] = {"__name__": "__main__"}
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        code = ast.parse(cell.source)
        last = code.body.pop().value if code.body and isinstance(code.body[-1], ast.Expr) else None
        with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()):
            exec(compile(code, "<cell>", "exec"), namespace)
            value = last and eval(compile(ast.Expression(last), "<cell>", "eval"), namespace)
        if last:
            yield cell, ast.unparse(last), value
