"""The one class behind every live picture."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from types import MappingProxyType
from typing import Any

from numpy.typing import ArrayLike
from sklearn.pipeline import Pipeline

from svmviz._progress import progress, report
from svmviz.datasets import Dataset
from svmviz.datasets._convert import Data
from svmviz.datasets._csv import to_csv
from svmviz.explore import _edits
from svmviz.explore._ahead import Budget, Version
from svmviz.explore._board import Board
from svmviz.explore._cells import cells, retire_earlier_runs
from svmviz.explore._controls import Button, Choice, Control
from svmviz.explore._input import Input
from svmviz.explore._job import Job
from svmviz.explore._live import PATIENCE, Live
from svmviz.explore._picture import (
    Draw,
    Fit,
    Models,
    Picture,
    Values,
    make_picture,
    points_only,
    sentence,
    unfinished,
)
from svmviz.explore._table import AXES, Table
from svmviz.render.canvas import Canvas
from svmviz.render.frame import encode
from svmviz.scene import Points, Scene, data_marks

_TOOLS = {"all": ["move", "add"], "move": ["move"], "none": []}
_FIT_STOPPED = "The fit was stopped. Change anything to fit again."
_SLOW_STOPPED = "The work was stopped before its end. Run the cell again to do all of it."


class Explorer(Live):
    """A picture that follows its controls and the reader's edits.

    Parameters
    ----------
    data : a Dataset, or a mapping from names to datasets for a menu. With more features than a
        picture can show, the menus "x_axis" and "y_axis" choose which `fit` and `draw` are given.
    controls : sliders, menus and so on. A nested list is a row of its own.
    fit : `fit(data, values)` returns the models, by name. It runs again only when the data, or a
        value that it read, has changed.
    draw : `draw(models, data, values)` returns a Scene. If `fit` failed, `models` is empty.
    values : starting values that have no control, such as a handle's positions. A value named
        "selected" follows the row that the reader picks.
    edit : what the reader may do to the points: "all", "move" or "none".
    settings : starting values in place of the controls' own.
    slow : long work, as a generator of values. Each is set, and so drawn, as it comes. It runs once
        the explorer is on screen, or when a result is first asked for.

    Both functions must depend on their arguments alone: they are also called ahead of time, for the
    sliders' other stops. A control whose value neither reads is disabled. An exception in either
    is shown in the picture and kept in `error`. They are called on another thread, one call at a
    time, and may be abandoned part of the way through.
    """

    def __init__(
        self,
        data: Data | Mapping[str, Data],
        controls: Sequence[Control | Sequence[Control]],
        fit: Fit,
        draw: Draw,
        *,
        values: Values | None = None,
        edit: str = "all",
        settings: Values | None = None,
        slow: Iterable[Values] = (),
    ) -> None:
        if edit not in _TOOLS:
            raise ValueError(f"edit must be one of {list(_TOOLS)}, not {edit!r}.")
        menu = data if isinstance(data, Mapping) else {"data": data}
        self._tables = {name: Table(dataset) for name, dataset in menu.items()}
        self._table = next(iter(self._tables.values()))
        self._fit, self._draw, self._tools = fit, draw, _TOOLS[edit]
        self._lock = threading.RLock()  # guards the state, and is never held during a fit
        self._turn = threading.Lock()  # held during a fit
        self._picture: Picture | None = None  # the last to be finished
        self._job: Job | None = None  # at work on the next,
        self._asked: list[object] = []  # for this data and these values
        self._slow: Iterable[Values] | None = None if slow == () else slow
        self._slow_job: Job | None = None
        self._answered: deque[str] = deque(maxlen=4)
        self._depth, self._refusal, self._slow_error = 0, "", ""

        dataset = Choice("dataset", list(menu), next(iter(menu)), label="data")
        wide = [table for table in self._tables.values() if table.has_choice]
        self._axes = list(AXES)[: max((len(table.columns) for table in wide), default=0)]
        menus = [dataset] if isinstance(data, Mapping) else []
        self._board = Board(controls, [*menus, *self._table.menus()[: len(self._axes)]])
        self.controls: Mapping[str, Any] = self._board.widgets
        self._values = {**(values or {}), **self._board.defaults}
        self._canvas = Canvas(controls=self._board.watched())
        self._input, self._version = Input(self), Version()
        self._ahead = Budget(self._lock, self._turn)
        super().__init__([self._board.box, self._canvas])
        self.add_class("svmviz-explorer")
        try:
            opening = {k: v for k, v in self._board.defaults.items() if k not in self._axes}
            self.set(**{**opening, **(settings or {})})
        except BaseException:
            self.close()
            raise
        assert self._picture is not None
        # Undo and reset cover what the reader moves in the picture, and no other value.
        moved = {*_handles(self._picture.scene), "selected"} & self._values.keys()
        self._marked: Values = {name: self._values[name] for name in moved}
        self._board.connect(self._on_control, self._on_button)
        self._canvas.on_msg(lambda _, message, __: self._on_input(message))
        retire_earlier_runs(self)

    @property
    def data(self) -> Dataset:
        """The points as they are now, with the features on the axes."""
        return self._table.data

    @property
    def values(self) -> Values:
        """Everything else that the reader can change, by name."""
        self._current()  # finishes any slow work, whose results are values
        return MappingProxyType(dict(self._values))

    @property
    def scene(self) -> Scene:
        return self._current().scene

    @property
    def error(self) -> str | None:
        """Why there is no model or no picture; None when all is well."""
        return self._current().error

    @property
    def models(self) -> Models:
        return self._current().fitting.models

    @property
    def model(self) -> Any:
        """The first of `models`, which takes `data.X` as it is; None if the fit failed."""
        return next(iter(self.models.values()), None)

    @property
    def svm(self) -> Any:
        """`model` without its scaler."""
        model = self.model
        return model[-1] if isinstance(model, Pipeline) else model

    def set(self, **values: Any) -> None:
        """Change values as if the reader had, with one refit, and wait for it."""
        if unknown := values.keys() - self._values.keys():
            raise ValueError(f"There is no {min(unknown)!r} to set, only {list(self._values)}.")
        if "dataset" in values and values["dataset"] not in self._tables:
            raise ValueError(f"dataset is one of {list(self._tables)}, not {values['dataset']!r}.")
        axes = {axis: values.pop(axis) for axis in self._axes if axis in values}
        with self._changing():
            table = self._tables[values["dataset"]] if "dataset" in values else self._table
            columns = table.columns_for(axes)
            for name, value in values.items():
                self._board.put(name, value)
                self._assign(name, value)
            if columns != table.columns:
                table.show(table.full, columns)
            self._show_axes()

    def move_point(self, row: int, xy: ArrayLike) -> None:
        """Put a point at `xy`, in the data's own units."""
        self._edit(_edits.moved, row, xy)

    def add_point(self, xy: ArrayLike, label: Any = None) -> None:
        """Add a point of the class `label`. Regression data needs no label."""
        self._edit(_edits.added, xy, label)

    def remove_point(self, row: int) -> None:
        with self._changing():
            self._edit(_edits.removed, row)
            if (selected := self._values.get("selected")) is not None and selected >= row:
                self._values["selected"] = selected - 1 if selected > row else None

    def relabel_point(self, row: int) -> None:
        """Move a point to the next class."""
        self._edit(_edits.relabelled, row)

    def undo(self) -> None:
        """Take back the last drag, edit or reset, on the axes where it was made."""
        with self._changing():
            if self._table.history:
                full, columns, marked = self._table.history.pop()
                self._table.show(full, columns)
                self._values.update(marked)
                self._show_axes()

    def reset(self) -> None:
        """Put the points and handles back as they were loaded. The controls stay as they are."""
        with self._changing():
            self._edit(lambda data, _: data.original)
            self._values.update(self._marked)

    def close(self) -> None:
        """Stop any work, and free the widgets. The data and the values can still be read."""
        if self.comm is not None:
            with self._lock:
                self._stop()
                self._board.close()
                self._canvas.frame = b""
                for widget in (self._canvas.layout, self._canvas, self.layout):
                    widget.close()
                self._picture = self._job = None
                super().close()

    def __repr__(self) -> str:
        return self._summary(f"Explorer of {self.data.name}")

    def _file(self, kind: str) -> bytes:
        return to_csv(self._table.full) if kind == "csv" else super()._file(kind)

    @contextmanager
    def _holding(self) -> Iterator[bool]:
        """Hold the lock, and ignore the controls' echoes. Yields whether this is the outermost."""
        with self._lock:
            self._depth += 1
            try:
                yield self._depth == 1
            finally:
                self._depth -= 1

    @contextmanager
    def _changing(self, *, by_reader: bool = False) -> Iterator[None]:
        """However many changes are made inside, the picture is brought up to date once.

        A call from Python waits for it. The reader's input waits only a moment, so that the next
        can be heard.
        """
        job = None
        with nullcontext() if by_reader else progress():
            try:
                with self._holding() as outermost:
                    try:
                        yield
                    finally:
                        if outermost:
                            job = self._job if by_reader and self._under_way() else self._refresh()
            finally:
                with self._interruptible():
                    if job and not job.wait(PATIENCE):
                        self._show_working()
                        if not by_reader:
                            self._await(job)

    def _assign(self, name: str, value: Any) -> None:
        self._values[name] = value
        if name not in self.controls:
            self._version.expire()
        if name == "dataset":
            self._table = self._tables[value]
            self._show_axes()

    def _show_axes(self) -> None:
        for menu in self._table.menus()[: len(self._axes)] if self._axes else ():
            self._values[menu.name] = menu.value
            self._board.offer(menu)

    def _edit(self, change: Callable[..., Dataset], *arguments: Any, new: bool = True) -> None:
        """Change the data. Unless the edit is `new`, it is undone together with the last one."""
        with self._changing():
            table = self._table
            full = change(table.full, table.columns, *arguments)
            if new:
                marked = {name: self._values[name] for name in self._marked}
                table.history.append((table.full, table.columns, marked))
            table.show(full, table.columns)

    def _on_control(self, name: str, value: Any) -> None:
        with self._lock:
            if self._depth:  # it is only the echo of `set`
                return
        with self._changing(by_reader=True):
            if name in self._axes:
                self.set(**{name: value})
            else:
                self._assign(name, value)
        self._version.pace(self._board.positions())

    def _on_button(self, button: Button) -> None:
        with self._reporting():
            self.set(**button.action(self))

    def _on_input(self, message: Mapping[str, Any]) -> None:
        if message["action"] == "ahead":
            self._work_ahead(message)
        elif message["action"] == "stop":
            self._stop()
        else:
            with self._reporting():
                self._answered.append(message["id"])
                self._input.obey(message)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """An exception in a callback would appear nowhere, so put it in the next frame."""
        with self._changing(by_reader=True):
            try:
                yield
            except Exception as failure:
                self._refusal = sentence(failure)

    def _current(self) -> Picture:
        """The picture once all work has ended. In the middle of a change, the one on show."""
        with self._holding() as outermost:
            if not outermost or (self._job and self._job.is_current):
                return self._on_show()
        while True:
            with self._lock:
                job = self._job or self._long_job()
                if self._picture is None:  # dropped by `close`
                    job = job or self._refresh()
                if job is None or job.is_current:
                    return self._on_show()
            self._await(job)

    def _on_show(self) -> Picture:
        """The last picture, unless its points are no longer the data's."""
        if self._picture and (not self._job or self._picture.fitting.data is self.data):
            return self._picture
        return self._unfinished(None)

    def _unfinished(self, error: str | None) -> Picture:
        picture = unfinished(self.data, self._values, self._picture, error)
        return replace(picture, scene=replace(picture.scene, note=self._table.notice))

    def _long_job(self) -> Job | None:
        with self._lock:
            if (slow := self._slow) is not None:
                self._slow, self._canvas.working = None, True
                self._slow_job = Job(partial(self._do_slow, slow), self._end_slow, nullcontext())
            return self._slow_job

    def _do_slow(self, slow: Iterable[Values]) -> str:
        """Returns what went wrong, if anything."""
        try:
            for values in slow:
                report()
                self.set(**values)
        except Exception as failure:
            return sentence(failure)
        return ""

    def _end_slow(self, job: Job, error: str | None) -> None:
        with self._holding():
            self._slow_job, self._slow_error = None, _SLOW_STOPPED if error is None else error
            if self._picture and not self._job:
                self._show(self._picture, self._board.positions())

    def _stop(self) -> None:
        for job in (self._job, self._slow_job, self._ahead.job):
            if job:
                job.stop()

    def _under_way(self) -> bool:
        """Whether the picture for the present data and values is being worked on already."""
        asked = list(map(id, [self.data, *self._values.values()]))
        return bool(self._job and not self._job.stopped and asked == list(map(id, self._asked)))

    def _refresh(self) -> Job:
        """Start on the picture for the present data and values, and abandon any other."""
        with self._lock:
            if self._values.get("selected") not in (None, *range(len(self.data.y))):
                self._values["selected"] = None
            self._ahead.renew()
            if self._job:
                self._job.stop()
            self._asked = [self.data, *self._values.values()]
            finish = partial(self._end_frame, self._board.positions())
            self._job = Job(self._picture_at({}), finish, self._turn)
            return self._job

    def _end_frame(self, at: list[int], job: Job, picture: Picture | None) -> None:
        with self._holding():
            if job is self._job:
                self._job = None
                self._show(picture or self._unfinished(_FIT_STOPPED), at)

    def _show(self, picture: Picture, at: list[int]) -> None:
        """Keep and send a picture that was made with the controls at these positions."""
        self._picture = picture = self._with_alert(picture, self._refusal)
        if self.comm is not None:
            unmoved = at == self._board.positions()  # or else a change is waiting for the lock
            if unmoved:
                self._board.follow(picture, self._values)  # which may move a player
            if stopped := not picture.fitting.ended:
                self._version.expire()  # or the browser might show another frame in its place
            self._follow_version()
            # A frame with no positions is not kept by the browser, and no work ahead follows it.
            at = self._board.positions() if unmoved and not stopped else []
            self._picture, self._canvas.frame = self._framed(picture, at)
            self._canvas.working = self._slow_job is not None
        self._refusal = ""

    def _show_working(self) -> None:
        """Answer the reader's input with a stand-in, if its picture is still not ready."""
        with self._lock:
            if self._job and self.comm is not None:
                self._follow_version()
                scene = replace(self._on_show().scene, alert=self._refusal)
                self._canvas.frame = self._encode(scene, stale=True)
                self._canvas.working = True

    def _follow_version(self) -> None:
        alerts = self._refusal or None, self._slow_error
        unspoken = self._board.unspoken(self._values)
        self._version.follow(self.data, bool(self._table.history), *alerts, *unspoken)

    def _work_ahead(self, request: Mapping[str, Any]) -> None:
        """Send the frame with the controls at other positions, unless there is real work to do."""
        at, version = request["at"], request["version"]

        def reply(picture: Picture | None) -> None:
            frames = [self._framed(self._with_alert(picture), at)[1]] if picture else []
            if frames:
                self._version.sent.append((version, at))
            self._canvas.send({**request, "spent": self._ahead.spent}, frames)

        with self._lock:
            busy = cells.running or self._job or self._slow_job or self._picture is None
            if busy or self._ahead.spent or version != self._version.number:
                reply(None)
            else:
                self._ahead.start(self._picture_at(self._board.moved_to(at)), reply)

    def _picture_at(self, changes: Values) -> Callable[[], Picture]:
        """The work of making a picture. It has all that it needs, so it runs without the lock."""
        data, values, last = self.data, {**self._values, **changes}, self._picture
        notice = self._table.notice
        axes = self._axes[: len(self._table.columns)] if self._table.has_choice else []

        def work() -> Picture:
            picture = make_picture(self._fit, self._draw, data, values, last)
            note = " ".join(filter(None, [notice, picture.scene.note]))
            scene = replace(picture.scene, note=note)
            return replace(picture, scene=scene, used=picture.used.union(axes))

        return work

    def _with_alert(self, picture: Picture, refusal: str = "") -> Picture:
        alert = refusal or picture.scene.alert or self._slow_error
        error = picture.error or self._slow_error or None
        return replace(picture, scene=replace(picture.scene, alert=alert), error=error)

    def _framed(self, picture: Picture, at: list[int]) -> tuple[Picture, bytes]:
        try:
            return picture, self._encode(picture.scene, at)
        except Exception as failure:  # a mark that holds something other than numbers
            error = sentence(failure)
            scene = replace(points_only(self.data, picture.scene), alert=error)
            return replace(picture, scene=scene, error=error), self._encode(scene, at)

    def _encode(self, scene: Scene, at: Sequence[int] = (), *, stale: bool = False) -> bytes:
        return encode(
            scene,
            at=at,
            stale=stale,
            version=self._version.number,
            tools=[*self._tools, *["handles"] * bool(_handles(scene)), "save"],
            classes=data_marks(self.data),
            rows=len(self.data.y),
            canUndo=bool(self._table.history),
            answered=list(self._answered),
            **{name: self._values[name] for name in self._values.keys() & {"selected"}},
        )


def _handles(scene: Scene) -> set[str]:
    marks = (mark for panel in scene.panels for mark in panel.marks)
    return {mark.handle for mark in marks if isinstance(mark, Points) and mark.handle}
