"""Small matrices are quicker on one thread, and far quicker when the machine is busy."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController

_lock = threading.Lock()


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")


@contextmanager
def one_thread() -> Iterator[None]:
    """The setting is the whole process's, so only the fit that changed it puts it back."""
    limit = ExitStack()
    with _lock:
        if any(library.num_threads != 1 for library in _blas().lib_controllers):
            limit.enter_context(_blas().limit(limits=1))
    try:
        yield
    finally:
        with _lock:
            limit.close()
