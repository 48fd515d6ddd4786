"""Recording explorers, and writing pages. tests/browser/test_book.py reads the pages."""

from itertools import islice, product

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup
from lessons import variables
from math_core import LatexError
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from svmviz import datasets, explore
from svmviz.explore import Choice, Explorer, Slider, Switch
from svmviz.scene import Image, Path, Plane, Points, Scene
from tools.book import pages
from tools.book.lesson import paged
from tools.book.plans import PLANS, Plan
from tools.book.recording import Recording, record
from tools.book.settings import Settings
from tools.book.thinning import thinned
from tools.book.typesetting import markdown

PIXEL = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg=="
)


def toy(stops=3):
    """An explorer in which b matters only when the menu says so, and the switch never does."""

    def draw(models, data, values):
        total = values["a"] + (values["b"] if values["sum"] == "a + b" else 0)
        return Scene([Plane(data).panel([])], {"total": total})

    controls = [Slider(name, range(stops), 1) for name in "ab"]
    controls += [Choice("sum", ["a + b", "a"], "a + b"), Switch("idle", False)]
    return Explorer(datasets.four_points(), controls, lambda *_: {}, draw, edit="move")


def build(folder, *cells, **options):
    path = folder / "99_trial.ipynb"
    nbformat.write(new_notebook(cells=[new_markdown_cell("# 99 Trial\n\nWhy?"), *cells]), path)
    page, _ = pages.build(path, folder, **{"most_frames": 5, **options})
    return page


def test_with_room_each_different_picture_is_recorded_once():
    recording = Recording(toy(), Plan())
    record([recording], room=10**6, most_frames=100)
    both = [[a, b, 0, -1] for a, b in product(range(3), repeat=2)]
    assert recording.packed()["states"] == sorted(both + [[a, -1, 1, -1] for a in range(3)])
    assert recording.caption() == (
        "Recorded: 12 pictures, for every setting. Run the notebook for dragging points."
    )


def test_a_caption_warns_of_skipped_stops_only_if_there_are_any():
    held, cut_short = Recording(toy(), Plan(hold=["sum"])), Recording(toy(), Plan(frames=4))
    record([held, cut_short], room=10**6, most_frames=100)
    assert held.caption() == (
        "Recorded: 9 pictures. Run the notebook for dragging points and other settings."
    )
    assert "4 pictures, so a slider may skip stops" in cut_short.caption()


def test_one_slider_is_recorded_finely_before_two_are_combined_finely():
    first = list(islice(Settings(toy(stops=40), Plan(hold=["sum"])), 120))
    assert {setting["a"] for setting in first if setting["b"] == 1} == set(range(40))
    assert {setting["b"] for setting in first if setting["a"] == 1} == set(range(40))
    assert {setting["sum"] for setting in first} == {0}
    assert {"a": 39, "b": 0, "sum": 0} in first


def test_a_route_comes_first():
    first = list(islice(Settings(toy(stops=40), Plan([{"a": 17, "b": 23}])), 51))
    assert {"a": 17, "b": 23, "sum": 0} in first
    assert sum(setting["a"] == 17 for setting in first) >= 24


def test_a_small_explorer_leaves_its_room_to_a_large_one():
    small, large = Recording(toy(), Plan()), Recording(toy(stops=100), Plan())
    record([small, large], room=8000, most_frames=10**6)
    assert small.complete
    assert 8000 <= small.size + large.size < 8500
    assert "other settings" in large.caption()


@pytest.mark.parametrize(("lesson", "shown"), [key for key in PLANS if key[0] != "index"])
def test_a_plan_names_what_its_explorer_has(lesson, shown):
    view, plan = variables(lesson)[shown], PLANS[lesson, shown]
    assert set(plan.hold) <= set(view.controls)
    for name, value in (step for route in plan.routes for step in route.items()):
        assert value in dict(view.controls[name].options).values()


def distance_to(line, points):
    """From each point to the nearest segment of a polyline."""
    start, along = line[:-1], np.diff(line, axis=0)
    offset = points[:, None] - start
    share = ((offset * along).sum(axis=2) / ((along**2).sum(axis=1) + 1e-12)).clip(0, 1)
    return np.linalg.norm(offset - share[..., None] * along, axis=2).min(axis=1)


@pytest.mark.parametrize("settings", [{}, {"gamma": 100}, {"dataset": "wave"}], ids=str)
def test_thinning_changes_nothing_that_can_be_seen(settings):
    scene = explore.playground(**settings).scene
    (panel,), (thin,) = scene.panels, thinned(scene).panels
    pixels = 600 / np.ptp([panel.x.limits, panel.y.limits], axis=1)
    dropped = 0
    for mark, other in zip(panel.marks, thin.marks, strict=True):
        if isinstance(mark, Path):
            for line, kept in zip(mark.lines, other.lines, strict=True):
                assert distance_to(kept * pixels, line * pixels).max() < 1
                dropped += len(line) - len(kept)
        elif isinstance(mark, Image):
            assert np.abs(mark.values - other.values).max() * mark.opacity < 2.1 / 255
        elif isinstance(mark, Points):
            assert np.array_equal(mark.xy, other.xy)
            for name, numbers in mark.details.items():
                assert [f"{n:.4g}" for n in numbers] == [f"{n:.4g}" for n in other.details[name]]
    assert dropped > 100


def test_a_widget_that_is_no_explorer_shows_its_still_picture_and_says_so(tmp_path):
    outputs = [
        new_output("display_data", {"text/plain": "FileUpload(value=())"}),
        new_output("display_data", {"image/png": PIXEL}),
    ]
    cell = new_code_cell("import ipywidgets\n\nipywidgets.FileUpload()", outputs=outputs)
    main = BeautifulSoup(build(tmp_path, cell).read_bytes(), "html.parser").main
    assert main.img["src"].endswith(PIXEL)
    assert "run the notebook to use it" in main.text
    assert "value=()" not in main.text


def test_a_long_printout_is_whole_on_the_page_and_spread_over_slides(tmp_path):
    lines = [f"line {number}" for number in range(40)]
    cell = new_code_cell("pass", outputs=[new_output("stream", text="\n".join(lines))])
    page = build(tmp_path, cell)
    for file, selector, count in [
        (page, ".output", 1),
        (tmp_path / "slides" / page.name, ".slide:has(.output)", 3),
    ]:
        soup = BeautifulSoup(file.read_bytes(), "html.parser")
        assert len(soup.select(selector)) == count
        assert "\n".join(pre.text for pre in soup.select(".output")).splitlines() == lines


def test_a_long_printout_is_cut_at_its_blank_lines():
    blocks = ["a\n" * 9 + "\n", "b\n" * 14 + "\n", "c\n" * 5]
    cell = new_code_cell("pass", outputs=[new_output("stream", text="".join(blocks))])
    assert [part.outputs[0].text for part in paged(new_notebook(cells=[cell])).cells] == blocks


def test_names_and_printed_text_stay_text(tmp_path):
    name = "</script><b>bold"
    code = f"""from svmviz import datasets, explore
explore.playground(datasets.moons(), kernel=type({name!r}, (), {{
    "__name__": {name!r}, "__call__": lambda _, A, B: A @ B.T}})())"""
    cell = new_code_cell(code, outputs=[new_output("stream", text=name)])
    main = BeautifulSoup(build(tmp_path, cell).read_bytes(), "html.parser").main
    assert main.b is None
    assert main.select_one(".output").text == name
    assert "bold" in main.script.string


def test_a_page_keeps_to_its_limit_or_is_refused(tmp_path):
    cell = new_code_cell("from svmviz import explore\n\nexplore.least_squares()")
    page = build(tmp_path, cell, most_frames=10**6, limit=600_000)
    assert 200_000 < page.stat().st_size <= 600_000
    with pytest.raises(ValueError, match="the limit is 50,000"):
        build(tmp_path, cell, limit=50_000)


def test_an_equation_may_break_only_outside_its_brackets():
    def parts(latex):
        return markdown(f"$${latex}$$").count("<math")

    assert parts(r"a \quad\text{and}\quad b - \sum_i c_i") == 3
    assert parts(r"\frac{a \quad b}{c} (1 - \sum_i c_i)") == 1
    assert parts(r"a = b") == 1
    assert parts(r"a = b = c = d") == 3
    assert parts(r"a = 0 \quad b = 1") == 2
    assert parts(r"a \;\le\; b") == 2
    with pytest.raises(LatexError):
        parts(r"\nonsense")
