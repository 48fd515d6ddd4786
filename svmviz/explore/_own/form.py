"""The controls with which the reader says what to predict, and from what."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import ipywidgets

from svmviz.datasets._column import Column, shorten
from svmviz.datasets._table import TASKS, Key, Table, check_task, left_out
from svmviz.explore._balance import BALANCE, FEWEST_IN_CLASS, has_rare_class
from svmviz.explore._own.pickers import FeaturePicker
from svmviz.explore._own.study import MOST_WORDS, Study, plan

_DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{2,4}\b")


class Form:
    """Calls `changed` once for each change that the reader makes."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.target = ipywidgets.Dropdown(description="target").add_class("svmviz-target")
        self.task = ipywidgets.Dropdown(description="task", options=TASKS)
        self.balanced = ipywidgets.Checkbox(description=BALANCE.label, indent=False)
        self.features = FeaturePicker()
        self.table = Table("", [])
        self._changed, self._filling = changed, False
        for control in (self.target, self.task, self.balanced, self.features):
            control.observe(self._on_change, "value")

    def fill(
        self,
        table: Table,
        target: Key | None = None,
        features: Sequence[Key] | None = None,
        task: str | None = None,
    ) -> None:
        """Offer a table's columns, with a guess for each choice that is not given."""
        goal, columns = table.find(table.target if target is None else target), table.columns
        usual = [column for column in columns if not _drawback(column)]
        ticked = set(usual if features is None else table.find_all(features, goal))
        check_task(task)
        self.table, self._filling = replace(table, columns=_named_apart(columns)), True
        names = [shorten(column.name, 32) for column in self.table.columns]
        self.target.options = [(name, position) for position, name in enumerate(names)]
        self.target.value = self.features.target = columns.index(goal)
        self.task.value = task or _likely_task(goal)
        self.balanced.value = _needs_balancing(goal)
        self.features.names = names
        self.features.value = [k for k, column in enumerate(columns) if column in ticked]
        self._filling = False

    def study(self) -> Study:
        columns, target = self.table.columns, self.table.columns[self.target.value]
        ticked = [columns[k] for k in self.features.value if columns[k] is not target]
        self.balanced.disabled = self.task.value == "regression"
        study = plan(ticked, target, self.task.value, self.balanced.value)
        used = {*ticked, target}
        unused = left_out({column: _drawback(column) for column in columns if column not in used})
        return replace(study, notes=[*self.table.notes, *unused, *study.notes])

    def _on_change(self, event: Any) -> None:
        if self._filling:
            return
        if event.owner is self.target:
            self._filling = True
            self.features.target = self.target.value
            goal = self.table.columns[self.target.value]
            self.task.value, self.balanced.value = _likely_task(goal), _needs_balancing(goal)
            self._filling = False
        self._changed()


def _likely_task(target: Column) -> str:
    return "classification" if target.holds_classes else "regression"


def _needs_balancing(target: Column) -> bool:
    """Whether one of the classes that a study would keep is rare."""
    sizes = Counter(target.values[~target.missing]).values() if target.holds_classes else ()
    return has_rare_class([size for size in sizes if size >= FEWEST_IN_CLASS])


def _drawback(column: Column) -> str:
    """Why a column is not ticked at first."""
    if column.drawback or column.numeric:
        return column.drawback
    if column.fault:
        return "a doubtful cell: tick it to see which"
    words = set(column.values[~column.missing])
    if len(words) <= min(MOST_WORDS, len(column.values) / 2):
        return ""
    if all(map(_DATE.match, words)):
        return "dates: turn them into a number, such as the year"
    return "text with too many different values"


def _named_apart(columns: Sequence[Column]) -> list[Column]:
    """A model finds its features by name, so a repeated name gains its position."""
    named: dict[str, Column] = {}
    for position, column in enumerate(columns):
        name = column.name
        while name in named:
            name += f" ({position})"
        named[name] = replace(column, name=name)
    return list(named.values())
