"""An explorer's controls, laid out as ipywidgets."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets
import numpy as np

from svmviz.explore._controls import Button, Choice, Control, Player, Slider
from svmviz.explore._live import close_all
from svmviz.explore._picture import Picture, Values


class Board:
    def __init__(
        self, controls: Sequence[Control | Sequence[Control]], menus: Sequence[Choice]
    ) -> None:
        self._controls: dict[str, Control] = {}
        self.widgets: dict[str, Any] = {}
        self._links: list[Any] = []
        children: list[Any] = []
        for item in [*menus, *controls]:
            if isinstance(item, Sequence) and children:
                children.append(ipywidgets.Box().add_class("svmviz-break"))
            for control in item if isinstance(item, Sequence) else [item]:
                if control.name in self._controls:
                    raise ValueError(f"Two controls are named {control.name!r}.")
                self._controls[control.name] = control
                shown = self.widgets[control.name] = control._make()
                if isinstance(control, Player):
                    shown, link = control._with_buttons(shown)
                    self._links.append(link)
                children.append(shown)
        self.box = ipywidgets.Box(children).add_class("svmviz-controls")
        self.defaults = {
            name: control.value
            for name, control in self._controls.items()
            if not isinstance(control, Button)
        }

    def connect(
        self, changed: Callable[[str, Any], None], pressed: Callable[[Button], None]
    ) -> None:
        for name, control in self._controls.items():
            if isinstance(control, Button):
                self.widgets[name].on_click(lambda _, button=control: pressed(button))
            else:
                self.widgets[name].observe(
                    lambda event, name=name: changed(name, event.new), "value"
                )

    def put(self, name: str, value: Any) -> None:
        """Show a value on its control, if it has one."""
        control = self._controls.get(name)
        if control is not None and not isinstance(control, Button):
            control._put(self.widgets[name], value)

    def offer(self, menu: Choice) -> None:
        """Give a menu other options."""
        self._controls[menu.name] = menu
        menu._relist(self.widgets[menu.name])

    def watched(self) -> list[dict[str, Any]]:
        """Where the browser finds the position of each control that has one."""
        return [
            {
                "id": self.widgets[name].model_id,
                "trait": _trait(self.widgets[name]),
                "slides": isinstance(self._controls[name], Slider | Player),
            }
            for name in self.defaults
        ]

    def positions(self) -> list[int]:
        return [getattr(self.widgets[name], _trait(self.widgets[name])) for name in self.defaults]

    def moved_to(self, positions: Sequence[int]) -> Values:
        """The values that would change if the controls were moved to these positions."""
        return {
            name: self.widgets[name].options[to][1] if _trait(self.widgets[name]) == "index" else to
            for name, now, to in zip(self.defaults, self.positions(), positions, strict=True)
            if to != now
        }

    def unspoken(self, values: Values) -> list[Any]:
        """What the positions leave unsaid: the stops, and any value that no control shows."""
        widgets = {name: self.widgets[name] for name in self.defaults}
        return [
            *(getattr(widget, "options", None) for widget in widgets.values()),
            *(
                value
                for name, value in values.items()
                if name not in widgets or widgets[name].value != value
            ),
        ]

    def stop_near(self, name: str, position: float) -> Any:
        """The slider's stop nearest to a position: by ratio, if the stops are all positive."""
        stops = np.array([stop for _, stop in self.widgets[name].options], dtype=float)
        apart = np.log(stops / position) if stops.min() > 0 < position else stops - position
        return self.widgets[name].options[np.abs(apart).argmin()][1]

    def stop_along(self, name: str, start: Any, share: float) -> Any:
        """The slider's stop that lies a share of half its length on from `start`."""
        stops = [stop for _, stop in self.widgets[name].options]
        index = int(np.abs(np.subtract(stops, start)).argmin()) + round(share * len(stops) / 2)
        return stops[min(max(index, 0), len(stops) - 1)]

    def follow(self, picture: Picture, values: Values) -> None:
        """Fit each player to its run, and disable each control with no effect on this picture."""
        for name, control in self._controls.items():
            if isinstance(control, Player) and picture.fitting.models:
                self.widgets[name].max = control.last(picture.fitting.models)
                self.put(name, values[name])
        for name in self.defaults.keys() - {"dataset"}:
            self.widgets[name].disabled = name not in picture.used

    def close(self) -> None:
        for link in self._links:
            link.close()
        close_all(self.box)


def _trait(widget: Any) -> str:
    return "index" if hasattr(widget, "index") else "value"
