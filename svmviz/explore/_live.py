"""What every live picture can do with its Scene: wait for it, show it in a notebook, save it."""

import io
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

import ipywidgets
from IPython.display import display
from matplotlib.figure import Figure

from svmviz.explore._cells import current_cell
from svmviz.explore._job import Job
from svmviz.render.canvas import Canvas
from svmviz.render.figure import to_figure, to_png
from svmviz.scene import Scene

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
PATIENCE = 0.3  # seconds for which work is awaited before the picture says that it is working


class Interrupted(KeyboardInterrupt):
    """An interrupt that came while Python was only waiting. Its traceback would say nothing."""

    def _render_traceback_(self) -> list[str]:
        return ["Stopped before the work had finished."]


class Live(ipywidgets.VBox):  # type: ignore[misc]
    _canvas: Canvas

    @property
    def scene(self) -> Scene:
        raise NotImplementedError

    def figure(self) -> Figure:
        """The same picture as a matplotlib figure."""
        return to_figure(self.scene)

    def save(self, path: str | PathLike[str], *, overwrite: bool = False) -> None:
        """Write the picture to a .png, .svg or .pdf file, or an explorer's points to a .csv."""
        content = self._file(Path(path).suffix[1:].lower())
        if not overwrite and Path(path).exists():
            raise FileExistsError(f"{path} exists. Choose another name, or pass overwrite=True.")
        Path(path).write_bytes(content)

    def _long_job(self) -> Job | None:
        """The work that `scene` would wait for, if any. It is started if need be."""
        raise NotImplementedError

    def _stop(self) -> None:
        """Stop all work."""
        raise NotImplementedError

    def _await(self, job: Job) -> None:
        """Wait for a job to end. An interrupt stops it."""
        on_main = threading.current_thread() is threading.main_thread()  # where interrupts go
        with self._interruptible():
            try:
                if on_main:
                    self._canvas.awaited = True
                job.wait()
            finally:
                if on_main:
                    self._canvas.awaited = False

    @contextmanager
    def _interruptible(self) -> Iterator[None]:
        try:
            yield
        except KeyboardInterrupt:
            self._stop()
            raise Interrupted from None

    def _summary(self, title: str) -> str:
        """The readout as text, which is what nbval compares."""
        lines = [f"{name.strip()}: {value}" for name, value in self.scene.readout.items()]
        return "\n  ".join([title, *lines, *filter(None, [self.error])])

    def _file(self, kind: str) -> bytes:
        if kind not in ("png", "svg", "pdf"):
            raise ValueError(f"A picture is saved as .png, .svg or .pdf, not as .{kind}.")
        buffer = io.BytesIO()
        self.figure().savefig(buffer, format=kind, dpi=192, bbox_inches="tight")
        return buffer.getvalue()

    def _download(self, request: Mapping[str, Any], name: str) -> None:
        """Answer one of the toolbar's Save buttons."""
        kind = request["kind"]
        self._canvas.send({**request, "name": f"{name}.{kind}"}, [self._file(kind)])

    def _ipython_display_(self) -> None:
        """The widget, then a still picture that the style sheet hides while the widget lives."""
        # ipywidgets' own bundle would call repr, and so do any slow work before anything is shown.
        _, metadata = self._canvas._repr_mimebundle_() or ({}, {})
        view = {"version_major": 2, "version_minor": 0, "model_id": self._model_id}
        bundle = {_WIDGET_VIEW: view, "text/plain": "Run this cell for the live explorer."}
        show: Any = display
        if self.comm is not None:
            show(bundle, metadata=metadata, raw=True)
        if not (current_cell() and (job := self._long_job())):
            show(self._still(), raw=True)
            return
        # The kernel may hear no input while a cell runs, so the cell ends and the still follows.
        output = show({"text/plain": ""}, raw=True, display_id=True)

        def fill_in() -> None:
            job.wait()
            if self.comm is not None:
                output.update(self._still(), raw=True)

        threading.Thread(target=fill_in, daemon=True).start()

    def _still(self) -> dict[str, Any]:
        return {"image/png": to_png(self.figure()), "text/plain": repr(self)}


def close_all(widget: Any) -> None:
    """Close a widget and all its parts, which ipywidgets would otherwise keep alive."""
    for part in (*getattr(widget, "children", ()), widget.layout, getattr(widget, "style", None)):
        if isinstance(part, ipywidgets.DOMWidget):
            close_all(part)
        elif part is not None:
            part.close()
    widget.close()
