"""The explorer of lesson 14. Its data has any number of features, so it is not an `Explorer`."""

import html
import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets
from sklearn.datasets import load_wine

from svmviz._progress import report
from svmviz._threads import one_thread
from svmviz.datasets import Dataset
from svmviz.datasets._convert import Data, as_table
from svmviz.datasets._read import open_table, parse_table
from svmviz.datasets._rows import check_size
from svmviz.datasets._table import Key
from svmviz.explore._cells import retire_earlier_runs
from svmviz.explore._job import Job
from svmviz.explore._live import Live, close_all
from svmviz.explore._own import script
from svmviz.explore._own.drawing import draw
from svmviz.explore._own.form import Form
from svmviz.explore._own.pickers import FilePicker
from svmviz.explore._own.study import Progress, Study, tune
from svmviz.explore._picture import sentence
from svmviz.render.canvas import Canvas
from svmviz.render.frame import encode
from svmviz.scene import Scene


def own_data(
    data: Data | str | os.PathLike[str] | None = None,
    *,
    target: Key | None = None,
    features: Sequence[Key] | None = None,
    task: str | None = None,
    balanced: bool = False,
) -> "Workbench":
    """Tune an SVM on a file, a DataFrame or arrays, and score it on held-out rows.

    Without `data` it opens on scikit-learn's wines. `target`, `features` and `task` are those of
    `read_table`, except that a feature may be text. `balanced` weights the classes equally.
    """
    source = _wines() if data is None else data
    table = open_table(source) if isinstance(source, str | os.PathLike) else as_table(source)
    view = Workbench()
    try:
        view._form.fill(table, target, features, task)
    except ValueError:
        view.close()
        raise
    view._form.balanced.value = bool(balanced)
    view._start()
    retire_earlier_runs(view)
    return view


def _wines() -> Dataset:
    wine = load_wine()
    names = [name.replace("_", " ") for name in wine.feature_names]
    names[11] = "OD280/OD315"
    return Dataset(wine.data, wine.target, tuple(names), "cultivar", ("A", "B", "C"), name="wines")


class Workbench(Live):
    """Tuning runs on a thread, so that it can be stopped. Asking for a result waits for it."""

    def __init__(self) -> None:
        self._lock, self._turn = threading.RLock(), threading.Lock()
        self._study: Study | None = None
        self._progress, self._error = Progress(), ""
        self._worker: Job | None = None  # the only job whose results are wanted

        self._picker, self._form, self._canvas = FilePicker(), Form(self._plan), Canvas()
        self._tune = ipywidgets.Button(description="Tune", button_style="primary")
        self._bar = ipywidgets.FloatProgress(max=1, layout={"flex": "1 1 120px", "height": "12px"})
        self._save = ipywidgets.Button(description="Save as code")
        self._code = ipywidgets.HTML()
        form = self._form
        rows = [
            [self._picker, form.target, form.task, form.balanced],
            [form.features],
            [self._tune, self._bar, self._save],
        ]
        boxes = [ipywidgets.Box(row).add_class("svmviz-controls") for row in rows]
        super().__init__([*boxes, self._canvas, self._code])
        self.add_class("svmviz-explorer")
        self._picker.connect(self._on_file)
        self._tune.on_click(lambda _: self._start())
        self._save.on_click(lambda _: self._on_save())
        self._canvas.on_msg(lambda _, message, __: self._on_input(message))

    @property
    def model(self) -> Any:
        """The tuned Pipeline, which takes a DataFrame with the features' names; or None."""
        self._wait()
        return self._progress.model

    @property
    def error(self) -> str | None:
        """What went wrong; None when all is well."""
        self._wait()
        return self._error or None

    @property
    def scene(self) -> Scene:
        self._wait()
        return self._scene()

    def save_code(self, folder: str | os.PathLike[str] = ".") -> Path:
        """Write a scikit-learn script for the model, and the CSV that it reads. Returns the first.

        Nothing is overwritten. Run the script from that folder.
        """
        self._wait()
        return self._write(Path(folder))

    def close(self) -> None:
        """Stop any tuning, and free the widgets."""
        with self._lock:
            self._stop()
            self._worker = None
        if self.comm is not None:
            for child in self.children:
                close_all(child)
            self.layout.close()
        super().close()

    def __repr__(self) -> str:
        return self._summary("Your own data")

    def _long_job(self) -> Job | None:
        return self._worker

    def _stop(self) -> None:
        if worker := self._worker:
            worker.stop()

    def _on_input(self, message: dict[str, Any]) -> None:
        if message["action"] == "stop":
            self._stop()
            return
        with self._reporting():
            if message["action"] == "save" and not self._worker:
                self._download(message, self._form.table.name)
        self._show(answered=[message["id"]])  # even to a key that does nothing here

    def _on_file(self, message: dict[str, Any], content: bytearray) -> None:
        with self._reporting():
            name = message.get("name") or message["path"].strip(' "')
            self._forget()
            if "unreadable" in message:
                raise ValueError(f"The browser could not read “{name}”. Close it, and try again.")
            size = message.get("size", 0)
            check_size(size)
            self._show(f"Reading “{name}”…", done=len(content) / max(size, 1))
            if len(content) < size:
                return
            if "path" in message:
                self._form.fill(open_table(name))
            else:
                self._form.fill(parse_table(bytes(content), Path(name).stem))
            self._plan()

    def _write(self, folder: Path) -> Path:
        if self._study is None or self._progress.model is None:
            raise ValueError("There is no model to save. Press Tune first.")
        settings = self._progress.settings(self._study)
        return script.save(self._study, settings, self._form.table.name, folder)

    def _on_save(self) -> None:
        with self._reporting():
            path, self._error = self._write(Path()), ""
            code = html.escape(path.read_text(encoding="utf-8"))
            self._code.value = f'<pre style="line-height:1.35;overflow:auto">{code}</pre>'
            self._show(f"Saved {path.name}, which is shown below, and its rows in {path.stem}.csv.")

    def _forget(self) -> None:
        """A model is shown only beside the choices that led to it."""
        self._stop()
        self._worker, self._study, self._progress = None, None, Progress()
        self._error = self._code.value = ""

    def _plan(self) -> None:
        with self._reporting():
            self._forget()
            self._study = self._form.study()
            self._show()

    def _start(self) -> None:
        with self._lock:
            self._plan()
            if self._study is not None:
                self._worker = Job(partial(self._work, self._study), self._finish, self._turn)
                self._show()

    def _work(self, study: Study) -> str:
        """Returns what went wrong, if anything."""
        try:
            with one_thread():
                for progress in tune(study):
                    with self._lock:
                        report()  # the results of a stopped job are not wanted
                        news = len(progress.scores) > len(self._progress.scores)
                        self._progress, self._bar.value = progress, progress.done / progress.fits
                        if news:
                            self._show()
        except Exception as failure:
            return sentence(failure)
        return ""

    def _finish(self, job: Job, error: str | None) -> None:
        with self._reporting():
            if self._worker is job:
                if error is None:
                    self._progress, error = Progress(), "Tuning was stopped, so there is no model."
                self._worker, self._error = None, error
                self._show()

    def _wait(self) -> None:
        while worker := self._worker:
            self._await(worker)
        with self._lock:  # it lets go of `_worker` a moment before it is done
            pass

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """An exception in a callback would appear nowhere, so put it in the picture."""
        with self._lock:
            try:
                yield
            except Exception as failure:
                self._error = sentence(failure)
                self._show()

    def _scene(self, status: str = "") -> Scene:
        if self._worker:
            last = self._progress.done == self._progress.fits - 1
            status = "Fitting the best to all the training rows…" if last else "Cross-validating…"
        elif self._study and self._progress.model is None:
            status = "Press Tune when you have chosen."
        note = " ".join([status, *(self._study.notes if self._study else [])]).strip()
        alert = self._error or self._progress.warning
        return draw(self._form.table.name, self._study, self._progress, note, alert)

    def _show(self, status: str = "", done: float = 0, answered: Sequence[str] = ()) -> None:
        with self._lock:
            self._canvas.working = self._worker is not None
            self._save.disabled = self._progress.model is None
            self._bar.value = done or self._progress.done / self._progress.fits
            tools = [] if self._worker else ["save"]
            self._canvas.frame = encode(self._scene(status), tools=tools, answered=list(answered))
