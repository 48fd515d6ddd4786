"""Controls as plain data. Each makes its own ipywidgets control and can put a value on it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from numbers import Integral, Real
from typing import Any, TypeAlias

import ipywidgets

from svmviz.scene._words import number


def _text(value: Any) -> str:
    if isinstance(value, Real):  # a round number in full, and a computed one cut to fit
        return number(float(value), 6 if float(f"{float(value):.6g}") == value else 4)
    return str(getattr(value, "__name__", value)).replace("<lambda>", "your function")


def _select(widget: Any, options: list[tuple[str, Any]], value: Any) -> None:
    if list(widget.options) != options:
        widget.options = options
    widget.index = next(
        index for index, (_, option) in enumerate(options) if option is value or option == value
    )


@dataclass(frozen=True)
class _Named:
    name: str
    _: KW_ONLY
    label: str = ""


@dataclass(frozen=True)
class Slider(_Named):
    """A slider over `stops`, starting at `value`. Setting a value between stops adds a stop."""

    stops: Sequence[float]
    value: Any

    def _make(self) -> Any:
        options = [(_text(stop), stop) for stop in self.stops]
        slider = ipywidgets.SelectionSlider(options=options, description=self.label or self.name)
        return slider.add_class("svmviz-short") if len(options) <= 16 else slider

    def _put(self, widget: Any, value: Any) -> None:
        stops = list(self.stops)
        if value in stops and len(widget.options) == len(stops):
            widget.index = stops.index(value)
            return
        if value not in stops:
            rising = stops[0] <= stops[-1]
            before = [(stop < float(value)) == rising for stop in stops if isinstance(value, Real)]
            stops.insert(sum(before), value)
        _select(widget, [(_text(stop), stop) for stop in stops], value)


@dataclass(frozen=True)
class Choice(_Named):
    """A menu of `options`: values, or a mapping from the text shown to the value."""

    options: Sequence[Any] | Mapping[str, Any]
    value: Any

    def _make(self) -> Any:
        return ipywidgets.Dropdown(options=self._listed(), description=self.label or self.name)

    def _put(self, widget: Any, value: Any) -> None:
        options = list(widget.options)
        if value not in [option for _, option in options]:
            options = [*self._listed(), (_text(value), value)]
        _select(widget, options, value)

    def _relist(self, widget: Any) -> None:
        _select(widget, self._listed(), self.value)

    def _listed(self) -> list[tuple[str, Any]]:
        if isinstance(self.options, Mapping):
            return list(self.options.items())
        return [(_text(option), option) for option in self.options]


@dataclass(frozen=True)
class Switch(_Named):
    """A checkbox."""

    value: bool

    def _make(self) -> Any:
        return ipywidgets.Checkbox(description=self.label or self.name, indent=False)

    def _put(self, widget: Any, value: Any) -> None:
        widget.value = bool(value)


@dataclass(frozen=True)
class Button(_Named):
    """A button. `action(view)` returns the values to set."""

    action: Callable[[Any], Mapping[str, Any]]

    def _make(self) -> Any:
        return ipywidgets.Button(description=self.label or self.name)


@dataclass(frozen=True)
class Player(_Named):
    """A count from 0 to `last(models)` that can be played, stepped and rewound.

    The value is kept when a refit shortens the run, so `draw` should stop at the last step.
    """

    last: Callable[[Mapping[str, Any]], int]
    value: int = 0

    def _make(self) -> Any:
        return ipywidgets.IntSlider(description=self.label or self.name)

    def _put(self, widget: Any, value: Any) -> None:
        if not isinstance(value, Integral) or int(value) < 0:
            raise ValueError(f"{self.name} must be a whole number of at least 0, not {value!r}.")
        widget.value = int(value)

    def _with_buttons(self, slider: Any) -> tuple[Any, Any]:
        """The slider in a row with its buttons, and the link that lets the browser play it."""
        play = ipywidgets.Play(interval=700, show_repeat=False, tooltip="Play, or rewind to 0")
        ipywidgets.dlink((slider, "max"), (play, "max"))
        back, forward = ipywidgets.Button(description="Back"), ipywidgets.Button(description="Step")
        back.on_click(lambda _: setattr(slider, "value", slider.value - 1))
        forward.on_click(lambda _: setattr(slider, "value", slider.value + 1))
        row = ipywidgets.HBox([play, back, forward, slider]).add_class("svmviz-player")
        return row, ipywidgets.jslink((slider, "value"), (play, "value"))


Control: TypeAlias = Slider | Choice | Switch | Button | Player
