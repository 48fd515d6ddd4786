"""The book's pages and the decks, through nbconvert. Each is one file that needs no other."""

import json
import math
import re
from functools import cache
from pathlib import Path
from typing import Any

import jupytext
import nbformat
from nbconvert import HTMLExporter, SlidesExporter
from nbformat import NotebookNode

from svmviz.render import canvas
from svmviz.scene._style import COLORS
from tools.book import lesson
from tools.book.typesetting import anchor, markdown, math_font
from tools.notebooks import FOLDER

HERE = Path(__file__).parent
COVER = HERE / "index.md"
LIMIT = 5_000_000  # bytes in a page


def lessons() -> list[Path]:
    return sorted(FOLDER.glob("[0-9][0-9]_*.ipynb"))


def build(
    path: Path,
    out: Path,
    *,
    most_frames: float = math.inf,
    slides_only: bool = False,
    limit: int = LIMIT,
) -> list[Path]:
    """Write a lesson's page and its deck, or the cover, and return the files."""
    notebook = jupytext.read(path) if path == COVER else nbformat.read(path, as_version=4)
    lesson.prepare(notebook, path, limit, most_frames)
    name = f"{path.stem}.html"
    files = {} if slides_only else {out / name: "cover" if path == COVER else "page"}
    if path != COVER:
        files[out / "slides" / name] = "deck"
    for file, kind in files.items():
        html = _export(notebook, kind, contents=_contents(), file=name, **lesson.heading(notebook))
        if len(html) > limit:
            raise ValueError(f"{name} would be {len(html):,} bytes, and the limit is {limit:,}.")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(html)
    return list(files)


@cache
def _contents() -> list[dict[str, str]]:
    return [
        {"file": f"{path.stem}.html", **lesson.heading(nbformat.read(path, as_version=4))}
        for path in lessons()
    ]


def _export(notebook: NotebookNode, kind: str, **book: Any) -> bytes:
    exporter = (SlidesExporter if kind == "deck" else HTMLExporter)(
        template_name="reveal" if kind == "deck" else "basic",
        template_file=f"{kind}.html.j2",
        extra_template_paths=[str(HERE / "templates")],
        filters={"prose": markdown, "anchor": anchor, "as_script": _as_script},
    )
    own = "deck" if kind == "deck" else "page"
    sheets = (_static(f"{name}.css") for name in ("lesson", "explorer", own))
    book["style"] = "\n".join([canvas.Canvas._css, *sheets])
    book["script"] = _script("recording", "controls", "explorer", "theme", "scrolling", own)
    resources = {"book": book | {"colors": COLORS, "font": math_font()}}
    html, _ = exporter.from_notebook_node(
        lesson.paged(notebook) if kind == "deck" else notebook, resources
    )
    return html.encode()


def _static(name: str) -> str:
    return (HERE / "static" / name).read_text(encoding="utf-8")


def _script(*modules: str) -> str:
    """One module, since a page opened as a file may not import. The block keeps our names apart."""
    ours = "\n".join(_static(f"{name}.js") for name in modules)
    return canvas._script() + "\n{\n" + re.sub(r"(?m)^import .*\n|^export ", "", ours) + "}"


def _as_script(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"), allow_nan=False).replace("<", r"\u003c")
