"""What an explorer needs to know about the notebook's cells."""

from typing import Any

from IPython.core.getipython import get_ipython

_made_by: dict[str, tuple[str, list[Any]]] = {}  # cell -> (its last run, the explorers of that run)


def _request() -> Any:
    """The message that the kernel is answering. Outside a notebook it is empty."""
    shell: Any = get_ipython()
    return shell.get_parent() if hasattr(shell, "get_parent") else {}


def retire_earlier_runs(explorer: Any) -> None:
    """Close the explorers that this cell made the last time it ran.

    ipywidgets keeps every widget alive until it is closed, so each run of a cell would otherwise
    add to the memory of both Python and the browser.
    """
    cell = _request().get("metadata", {}).get("cellId")
    if cell is None:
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
        if shell := get_ipython():
            shell.events.register("pre_run_cell", lambda _: setattr(self, "running", True))
            shell.events.register("post_run_cell", lambda _: setattr(self, "running", False))


cells = _Cells()
