"""Python's half of frames ahead. `render/static/ahead.js` asks for them and keeps them.

Every frame is labelled with the controls' positions, and with a *version* that stands for all
else that it depends on. The browser may show a frame again whenever both labels match.
"""

import time
from collections import deque
from collections.abc import Sequence

from svmviz.explore._cells import cells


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
