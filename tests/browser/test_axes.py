"""A table with many features, and rows at the same place, in real JupyterLab."""

from playwright.sync_api import expect

from .test_playground import shows_the_model

CELL = """
import numpy as np
from svmviz import *
random = np.random.default_rng(0)
y = np.arange(60) % 2
X = np.column_stack([y, random.normal(size=(60, 2)) + 2 * y[:, None], random.integers(2, size=60)])
data = datasets.Dataset(X, y, ("flag", "a", "b", "coin"), class_names=("no", "yes"))
view = explore.playground(data, kernel="linear")
view"""
COUNTS = "view.frame.panels[0].marks.map((mark) => mark.text?.split('/').at(-1)).filter(Boolean)"


def test_the_reader_picks_the_axes_and_sees_how_many_rows_are_stacked(lab):
    with lab.notebook(CELL) as notebook:
        explorer = notebook.explorer()
        across, up = (explorer.root.get_by_label(f"{k} axis") for k in "xy")
        expect(across).to_have_value("a")
        assert explorer.state(COUNTS) == []
        up.select_option("a")
        expect(across).to_have_value("b")
        across.select_option("flag")
        up.select_option("coin")
        expect(explorer.root.locator(".svmviz-legend")).to_contain_text("rows")
        notebook.wait_until("view.data.feature_names == ('flag', 'coin')")
        shows_the_model(notebook, explorer)
        explorer.settle()
        sizes = notebook.python("np.unique(view.data.X, axis=0, return_counts=True)[1]")
        assert sorted(map(int, explorer.state(COUNTS))) == sorted(sizes)

        notebook.page.mouse.move(*explorer.at((1, 1)))
        expect(explorer.tip).to_contain_text(f"{sizes[-1]} rows at this place")
        expect(explorer.tip).to_contain_text(f"yes: {sizes[-1]}")
        explorer.drag(explorer.at((1, 1)), explorer.at((0.8, 0.5)))
        assert sum(map(int, explorer.state(COUNTS))) == 59
        assert not notebook.errors
