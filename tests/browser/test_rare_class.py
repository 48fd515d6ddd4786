"""A file of 10,000 rows with a rare class, taken through lessons 05, 09 and 14."""

import re

import nbformat
import pytest
from invented import cards, lesson_with
from lessons import read
from playwright.sync_api import expect

from .lab import PATIENCE, Explorer

LINE = 'read_table("cards.csv", target="default")'
MISSED = "“Yes”, held-out"
ALL, FEW = "75 of 75", re.compile(r"^1?\d of 75$")


@pytest.fixture(scope="module")
def file(lab):
    cards().to_csv(lab.folder / "cards.csv", index=False)
    return lab.folder / "cards.csv"


def opened(lab, notebook, tmp_path):
    """The lesson after Run All."""
    nbformat.write(notebook, tmp_path / "lesson.ipynb")
    return lab.notebook(source=tmp_path / "lesson.ipynb")


def go_to(notebook, name):
    """The explorer that a cell shows as `name`."""
    index = notebook.page.evaluate(
        """async (name) => {
            const book = jupyterapp.shell.currentWidget.content;
            const shows = (cell) => cell.model.sharedModel.source.endsWith(`\\n${name}`);
            const index = book.widgets.findIndex(shows);
            await book.scrollToItem(index, "center");
            return index;
        }""",
        name,
    )
    cell = notebook.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')
    return Explorer(notebook.page, cell.locator(".svmviz-explorer"))


def weight_the_classes(explorer):
    """See that there is no boundary and why, and then get one."""
    note, missed = explorer.root.locator(".svmviz-note"), explorer.readout(MISSED)
    expect(note).to_contain_text("w = 0, so there is no boundary")
    expect(note).to_contain_text("Only 60 of 2,000 are “Yes”")
    expect(missed).to_have_text(ALL)
    explorer.root.get_by_role("checkbox", name="balance classes").check()
    expect(missed).to_have_text(FEW)
    expect(note).not_to_contain_text("w = 0")


@pytest.mark.usefixtures("file")
def test_lesson_05_says_why_there_is_no_boundary_and_weights_give_one(lab, tmp_path):
    with opened(lab, lesson_with("05", LINE), tmp_path) as notebook:
        assert notebook.python("weights") == "balanced"  # Run All has reached the last cell
        weight_the_classes(go_to(notebook, "own"))
        assert notebook.python("own.svm.coef_[0, 0]") > 1
        assert not notebook.errors


@pytest.mark.usefixtures("file")
def test_lesson_09_does_too_and_its_map_follows_the_weights(lab, tmp_path):
    with opened(lab, lesson_with("09", LINE), tmp_path) as notebook:
        weight_the_classes(go_to(notebook, "own"))
        tuning = go_to(notebook, "own_map")
        score = tuning.readout("cross-validated")
        expect(score).to_have_text(re.compile(r"^\d\.\d%"), timeout=PATIENCE)
        tuning.root.get_by_role("checkbox", name="balance classes").check()
        expect(score).to_have_text(re.compile(r"^1\d\.\d%"), timeout=PATIENCE)
        expect(tuning.readout(MISSED)).to_have_text(FEW)
        assert not notebook.errors


def test_lesson_14_tunes_it_for_balanced_accuracy(lab, file, tmp_path):
    with opened(lab, read("14"), tmp_path) as notebook:
        explorer = go_to(notebook, "view")
        explorer.root.locator("input[type=file]").set_input_files(file)
        expect(explorer.readout("table")).to_have_text("cards", timeout=PATIENCE)
        explorer.root.get_by_label("target", exact=True).select_option(label="default")
        expect(explorer.root.get_by_role("checkbox", name="balance classes")).to_be_checked()
        explorer.button("Tune").click()
        score = explorer.readout("held-out balanced accuracy")
        expect(score).to_have_text(re.compile(r"^[89]\d\.\d%"), timeout=PATIENCE)
        expect(explorer.readout("guessing the commonest")).to_have_text("50.0%")
        assert not notebook.errors
