"""What each message from the canvas asks of its explorer. `render/static/view.js` sends them."""

from collections.abc import Mapping
from typing import Any

from svmviz.explore import _edits
from svmviz.explore._picture import Values


class Input:
    """The messages of one drag share a *gesture*, so that the whole drag is undone at once."""

    def __init__(self, view: Any) -> None:
        self._view = view
        self._gesture: Any = None
        self._grabbed: Values = {}  # the values when the gesture began

    def obey(self, message: Mapping[str, Any]) -> None:
        view, new = self._view, message.get("gesture") != self._gesture
        if new:
            self._gesture, self._grabbed = message.get("gesture"), dict(view._values)
        match message:
            case {"action": "move", "target": {"row": row}, "xy": xy}:
                view._edit(_edits.moved, row, xy, new=new)
            case {"action": "move", "target": {"handle": name, "index": index}, "xy": xy}:
                positions = [tuple(position) for position in view._values[name]]
                positions[index] = tuple(xy)
                view._edit(lambda data, _: data, new=new)
                view.set(**{name: tuple(positions)})
            case {"action": "slide", "sliders": names, "xy": xy}:
                for name, position in zip(names, xy, strict=True):
                    view.set(**{name: view._board.stop_near(name, position)})
            case {"action": "slide", "sliders": names, "by": by}:
                for name, share in zip(names, by, strict=True):
                    view.set(**{name: view._board.stop_along(name, self._grabbed[name], share)})
            case {"action": "add", "xy": xy, "class": index}:
                view.add_point(xy, [*view.data._classes, None][index])
            case {"action": "remove", "target": {"row": row}}:
                view.remove_point(row)
            case {"action": "relabel", "target": {"row": row}}:
                view.relabel_point(row)
            case {"action": "select", "target": {"row": row}}:
                view.set(selected=_edits.check_row(view.data, row))
            case {"action": "save"}:
                view._download(message, view.data.name)
            case {"action": "undo"}:
                view.undo()
            case {"action": "reset"}:
                view.reset()
