"""An explorer's frames, recorded and packed for `static/recording.js`."""

import base64
import math
import zlib
from collections.abc import Sequence
from typing import Any

from svmviz.explore import Button, Explorer
from svmviz.scene import Points
from tools.book.plans import Plan
from tools.book.settings import Setting, Settings
from tools.book.thinning import thinned


class Recording:
    def __init__(self, view: Explorer, plan: Plan) -> None:
        self.view, self.settings = view, Settings(view, plan)
        self.frames: list[tuple[Setting, bytes]] = []
        self.size = 0  # of the frames, compressed in the order in which they came
        self.complete = False  # whether it has every setting that its plan allows
        self._ahead, self._meter = iter(self.settings), zlib.compressobj()
        self._live_only = _live_only(view)

    def extend(self) -> bool:
        """Record one more frame, unless there is none left."""
        setting = next(self._ahead, None)
        if setting is None:
            self.complete = True
            return False
        frame = self.view._encode(thinned(self.view.scene))
        self.frames.append((setting, frame))
        self.size += len(self._meter.compress(frame) + self._meter.flush(zlib.Z_SYNC_FLUSH))
        return True

    def packed(self) -> dict[str, Any]:
        """Plain data. A state is a stop's index for each control, or −1 where it had no effect."""
        settings = self.settings
        # Sorting puts similar frames side by side, where they compress best.
        states = sorted(
            ([setting.get(name, -1) for name in settings.controls], frame)
            for setting, frame in self.frames
        )
        controls = [
            {
                "name": name,
                "label": control.label or name,
                "kind": type(control).__name__,
                "texts": [text for text, _ in settings.options[name]],
                "values": [_finite(value) for _, value in settings.options[name]],
                "opening": settings.opening[name],
            }
            for name, control in settings.controls.items()
        ]
        frames = zlib.compress(b"".join(frame for _, frame in states))
        return {
            "controls": controls,
            "states": [state for state, _ in states],
            "lengths": [len(frame) for _, frame in states],
            "frames": base64.b64encode(frames).decode(),
        }

    def caption(self) -> str:
        """What the reader can do here, and what needs a kernel."""
        words = f"Recorded: {len(self.frames):,} picture{'s' * (len(self.frames) > 1)}"
        everything = self.complete and not self.settings.plan.hold
        if everything:
            words += ", for every setting"
        elif not self.complete and len(self.settings.controls) > 1:
            words += ", so a slider may skip stops or nudge another"
        needs = self._live_only if everything else [*self._live_only, "other settings"]
        if not needs:
            return f"{words}."
        listed = " and ".join(filter(None, [", ".join(needs[:-1]), needs[-1]]))
        return f"{words}. Run the notebook for {listed}."


def record(recordings: Sequence[Recording], room: int, most_frames: float) -> None:
    """Share `room` bytes equally. What one explorer does not need goes to the others."""
    unfinished = list(recordings)
    while unfinished:
        least = min(unfinished, key=lambda recording: recording.size)
        full = least.frames and sum(recording.size for recording in recordings) >= room
        enough = len(least.frames) >= min(most_frames, least.settings.plan.frames)
        if full or enough or not least.extend():
            unfinished.remove(least)


def _finite(value: Any) -> float | None:
    return float(value) if isinstance(value, int | float) and math.isfinite(value) else None


def _live_only(view: Explorer) -> list[str]:
    marks = (mark for panel in view.scene.panels for mark in panel.marks)
    handles = any(isinstance(mark, Points) and mark.handle for mark in marks)
    controls = view._board._controls.values()
    buttons = [f"“{each.label or each.name}”" for each in controls if isinstance(each, Button)]
    needs = {
        "dragging the handles": handles,
        "dragging points": view._tools == ["move"],
        "dragging or editing points": "add" in view._tools,
        "picking a point": "selected" in view.values,
    }
    return [need for need, present in needs.items() if present] + buttons
