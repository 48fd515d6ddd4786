"""Python's half of frames ahead. `render/static/ahead.js` asks for them and keeps them.

Every frame is labelled with the controls' positions, and with a *version* that stands for all
else that it depends on. The browser may show a frame again whenever both labels match.
"""

import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any

from svmviz.explore._cells import cells
from svmviz.explore._job import Job

FRAME_BUDGET = 1.0  # seconds for one frame ahead
TOTAL_BUDGET = 10.0  # seconds of processor time for all those that follow one real frame


class Budget:
    """Runs the work ahead while there is time for it. A frame that is stopped uses up the rest.

    `lock` is the explorer's, which the caller holds. `turn` is that of its other jobs.
    """

    def __init__(
        self, lock: AbstractContextManager[Any], turn: AbstractContextManager[Any]
    ) -> None:
        self.job: Job | None = None
        self._lock, self._turn, self._left = lock, turn, TOTAL_BUDGET

    @property
    def spent(self) -> bool:
        return self._left <= 0

    def start(self, work: Callable[[], Any], finish: Callable[[Any], None]) -> None:
        def charge(job: Job, result: Any) -> None:
            with self._lock:
                if job is self.job:
                    # This is the job's own thread, so all of its time went on the frame.
                    self._left = 0 if job.stopped else self._left - time.thread_time()
                finish(result if job is self.job else None)

        self.stop()
        self.job = Job(work, charge, self._turn, limit=FRAME_BUDGET)

    def stop(self) -> None:
        if self.job:
            self.job.stop()

    def renew(self) -> None:
        """Make way for a real frame, after which there is time again."""
        self.stop()
        self.job, self._left = None, TOTAL_BUDGET


class Version:
    """A number that goes up whenever any of some objects is replaced by another."""

    def __init__(self) -> None:
        self.number = 0
        self._objects: Sequence[object] = ()
        self.sent: deque[tuple[int, list[int]]] = deque(maxlen=256)  # the labels of frames ahead

    def follow(self, *objects: object) -> None:
        if list(map(id, objects)) != list(map(id, self._objects)):
            self.number += 1
        self._objects = objects  # kept alive, so that no id is used again

    def expire(self) -> None:
        """Count the next objects as new, since one of them may have been changed in place."""
        self._objects = ()

    def pace(self, at: list[int]) -> None:
        """Pause if the browser has this frame already, and so is scrubbing without our help.

        A slider sends its next move only once this one is answered, and each exchange takes
        processor time from the drawing.
        """
        if (self.number, at) in list(self.sent) and not cells.running:
            time.sleep(0.05)
