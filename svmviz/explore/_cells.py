"""What an explorer needs to know about the notebook's cells."""

import signal
from collections.abc import Callable
from typing import Any

from IPython.core.getipython import get_ipython

_made_by: dict[str, tuple[str, list[Any]]] = {}  # cell -> (its last run, the explorers of that run)


def _request() -> Any:
    """The message that the kernel is answering. Outside a notebook it is empty."""
    shell: Any = get_ipython()
    return shell.get_parent() if hasattr(shell, "get_parent") else {}


def current_cell() -> str | None:
    """The id of the running cell. JupyterLab sends one; a program that runs notebooks does not."""
    cell: str | None = _request().get("metadata", {}).get("cellId")
    return cell


def retire_earlier_runs(explorer: Any) -> None:
    """Close the explorers that this cell made the last time it ran.

    ipywidgets keeps every widget alive until it is closed, so each run of a cell would otherwise
    add to the memory of both Python and the browser.
    """
    if (cell := current_cell()) is None:
        return
    run = _request()["header"]["msg_id"]
    last_run, explorers = _made_by.get(cell, (run, []))
    while last_run != run and explorers:
        explorers.pop().close()
    _made_by[cell] = (run, [*explorers, explorer])


class _Cells:
    """Whether a cell is running. Some kernels deliver our messages beside it, on another thread."""

    def __init__(self) -> None:
        self.running = _request().get("content", {}).get("silent") is False
        self._listening = False
        if shell := get_ipython():
            shell.events.register("pre_run_cell", lambda _: setattr(self, "running", True))
            shell.events.register("post_run_cell", lambda _: setattr(self, "running", False))

    def on_interrupt(self, action: Callable[[], None]) -> None:
        """From now on, call `action` when the kernel is interrupted. Only the first one counts."""
        shell: Any = None if self._listening else get_ipython()
        if not (loop := getattr(getattr(shell, "kernel", None), "io_loop", None)):
            return
        self._listening = True

        def after_cell(result: Any) -> None:
            if isinstance(getattr(result, "error_in_exec", None), KeyboardInterrupt):
                action()

        def between_cells() -> None:
            # An idle kernel ignores the signal. A busy one has its own handler, and puts ours back.
            if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
                signal.signal(signal.SIGINT, lambda *_: action())
            elif self.running:  # a cell that awaits something
                loop.call_later(1, between_cells)

        shell.events.register("post_run_cell", after_cell)
        loop.add_callback(between_cells)


cells = _Cells()
