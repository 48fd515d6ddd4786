"""The lessons' explorers: every control through its range, and what each picture claims."""

import math

import numpy as np
import pytest
from driving import frame, marked, send, sweep
from matplotlib.path import Path as Outline
from numpy.testing import assert_allclose
from sklearn import svm
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from svmviz import datasets, explore
from svmviz.render.figure import to_png

TESTED_APART = ("own_data", "playground")
NAMES = [name for name in explore.__all__ if name.islower() and name not in TESTED_APART]
EXPECTED = ("no hard margin", "two classes", "no points", "in one place")


def assert_sound(view):
    assert view.error is None or any(cause in view.error for cause in EXPECTED), view.error
    assert frame(view)["alert"] == view.scene.alert


@pytest.mark.parametrize("name", NAMES)
def test_every_control_through_its_range(name):
    view = getattr(explore, name)()
    assert view.error is None
    size = view.scene.height, view.scene.wide
    for control in view.controls:
        for value in sweep(view, control):
            assert_sound(view)
            assert view.error is None or value == math.inf
            assert (view.scene.height, view.scene.wide) == size
    assert to_png(view.figure()).startswith(b"\x89PNG")


@pytest.mark.parametrize("name", NAMES)
def test_a_random_walk_of_edits_and_back(name):
    view, random = getattr(explore, name)(), np.random.default_rng(0)
    start, tools = repr(view), frame(view)["tools"]
    panel = next((panel for panel in view.scene.panels if panel.editable), None)
    for turn in range(25 if tools else 0):
        xy = [random.uniform(*axis.limits) for axis in (panel.x, panel.y)]
        row = {"row": int(random.integers(len(view.data.y)))}
        action = random.choice(["move", "add", "relabel", "remove"]) if "add" in tools else "move"
        target = {"handle": "handles", "index": turn % 2} if "handles" in tools else row
        send(view, str(action), target=target, xy=xy, gesture=turn, **{"class": 0})
        assert_sound(view)
    for _ in range(25):
        view.undo()
    assert repr(view) == start


def test_the_readers_line_can_reach_one_error_and_is_usable_afterwards():
    view = explore.place_a_line(handles=[(10_000, 68), (95_000, 20)], fresh=True)
    assert view.scene.readout["your line, table"] == "1 of 30 (3.3%)"
    assert view.model.score(view.data.X, view.data.y) == 29 / 30
    assert_allclose(view.model.decision_function(view.values["handles"]), 0, atol=1e-12)
    assert view.scene.readout["curve, fresh"] == "128 of 1000 (12.8%)"


def test_handles_in_one_place_can_still_be_pulled_apart():
    for make in (explore.place_a_line, explore.beat_the_machine):
        view = make(handles=[(50_000, 40)] * 2)
        assert "in one place" in view.error
        assert "handles" in frame(view)["tools"]


def test_scaling_changes_rho_and_not_the_line():
    view = explore.hyperplane()
    (line,), before = marked(view, "f = 0").lines, view.scene.readout
    (x, foot), (arrow,) = (
        marked(view, "distance to the line").lines[0],
        marked(view, "w, at 1/50 length").lines,
    )
    assert view.model.decision_function(foot) == pytest.approx(0, abs=1e-12)
    assert np.subtract(x, foot) @ (line[1] - line[0]) == pytest.approx(0, abs=1e-12)
    assert_allclose(50 * (arrow[1] - arrow[0]), view.model.w)

    view.controls["canonical"].click()
    assert_allclose(marked(view, "f = 0").lines[0], line)
    assert view.scene.readout["ρ = min y f(x)"] == "1.00" != before["ρ = min y f(x)"]
    assert view.scene.readout["geometric margin, ρ/‖w‖"] == before["geometric margin, ρ/‖w‖"]

    view.set(angle=0)
    view.controls["canonical"].click()
    assert "Only a line that separates" in frame(view)["alert"]


def test_the_sliders_can_beat_a_margin_of_two_tenths():
    view = explore.hyperplane(angle=166, shift=0.05)
    assert float(view.scene.readout["geometric margin, ρ/‖w‖"]) > 0.2


def test_the_reader_can_draw_level_with_the_machine():
    view = explore.beat_the_machine(reveal=True)
    view.set(handles=marked(view, "the widest street").lines[1])
    assert view.scene.readout["your score"] == "100%"


def test_the_gap_between_the_hulls_is_the_width_until_they_meet():
    view = explore.widest_street(hulls=True)
    ends = view.model[0].transform(marked(view, "gap between the hulls").lines[0])
    assert np.linalg.norm(ends[1] - ends[0]) == pytest.approx(2 * view.svm.margin_)
    view.move_point(0, (80_000, 50))
    assert "hulls meet, so there is no street and no hard margin" in view.error
    assert sum(getattr(mark, "fill", 0) > 0 for mark in view.scene.panels[0].marks) == 2


def test_the_equilateral_triple_is_shattered_up_to_three_quarters():
    view = explore.shattering(m=0.75)
    for row, angle in enumerate(np.radians([90, 210, 330])):
        view.move_point(row, (np.cos(angle), np.sin(angle)))
    assert view.scene.readout["labellings that fit"] == "8 of 8"
    view.set(m=0.76)
    assert view.scene.readout["labellings that fit"] == "2 of 8"
    view.set(m=0)
    view.move_point(0, view.data.X[1:].mean(axis=0))
    assert view.scene.readout["labellings that fit"] == "6 of 8"


@pytest.mark.parametrize("height", 10.0 ** np.arange(-9, -2))
def test_three_points_nearly_in_a_row_bring_no_warning_about_duality(height):
    view = explore.shattering(m=0)
    view.move_point(0, view.data.X[1:].mean(axis=0) + np.array([0, height]))
    assert not view.scene.alert


def test_a_point_one_pixel_past_the_rim_is_told_so():
    view = explore.shattering()
    view.move_point(2, (0, 1.006))
    assert "a hair outside" in view.scene.note
    view.move_point(2, (0, 1.1))
    assert "has left the disc" in view.scene.note


@pytest.mark.parametrize("explorer", [explore.primal_dual, explore.soft_margin])
def test_a_linear_explorer_advises_only_what_its_controls_can_do(explorer):
    assert explorer(C=np.inf).error.endswith("no hard margin. Use a finite C, or undo.")


def test_slack_segments_end_on_the_edge_and_points_sit_on_the_hinge():
    view = explore.soft_margin(C=0.3)
    ends = np.array(marked(view, "slack").lines)[:, 1]
    assert_allclose(view.model.decision_function(ends), view.data.y[view.svm.slack_ > 0])
    yf, height = marked(view, "defaulted", panel=1).xy.T
    assert_allclose(height, np.maximum(0, 1 - yf), atol=1e-12)


def test_each_point_is_in_the_kkt_case_that_is_named_and_the_forces_balance():
    view, cases = explore.primal_dual(forces=True), set()
    for row, alpha in enumerate(view.svm.alpha_):
        send(view, "select", target={"row": row})
        case = "α = 0" if alpha == 0 else "α = C" if alpha == 1 else "0 < α < C"
        assert view.scene.note.startswith(f"Case {case},")
        cases.add(case)
    assert len(cases) == 3
    assert view.scene.readout["primal objective"] == view.scene.readout["dual objective"]
    (forces,) = (mark for mark in view.scene.panels[0].marks if getattr(mark, "arrow", False))
    assert_allclose(np.diff(forces.lines, axis=1).sum(axis=0), 0, atol=1e-6)


def test_the_player_rewinds_to_the_same_picture_and_ends_at_the_optimum():
    view = explore.smo_player()
    run, first = view.models["run"], repr(view)
    assert (np.diff(run.dual) > 0).all()
    assert (run.primal >= run.dual).all()
    assert (np.diff(run.primal) > 0).any()
    for k in range(1, len(run.steps) + 1):
        view.set(step=k)
        low, high = marked(view, "allowed moves", 1).lines[0]
        for end in marked(view, "this step", 1).lines[0]:
            assert math.dist(low, end) + math.dist(end, high) == pytest.approx(math.dist(low, high))
    assert view.scene.note.endswith("done.")
    assert_allclose(run.w[-1], view.svm.coef_[0], atol=5e-3)
    view.set(step=1)
    assert repr(view) == first
    assert view.models["run"] is run


def test_the_players_range_follows_the_run():
    view = explore.smo_player(step=900, C=1000)
    assert view.controls["step"].value == 900
    view.set(C=1)
    assert view.controls["step"].value == view.controls["step"].max == 19
    assert view.scene.readout["step"] == "19 of 19"


def test_two_class_explorers_refuse_three():
    with pytest.raises(ValueError, match="two classes, but the data has 3"):
        explore.soft_margin(datasets.iris(species=("setosa", "versicolor", "virginica")))


def test_the_lifted_plane_is_the_curve_and_can_be_seen_edge_on():
    view = explore.lift(lift=1, turn=0, tilt=0)
    assert (
        np.abs(view.model.decision_function(marked(view, "boundary, f = 0", 1).lines[0])).max()
        < 0.01
    )
    marks = view.scene.panels[0].marks
    outer, inner = (
        [m.xy for m in marks if getattr(m, "label", "") == name][-1]
        for name in view.data.class_names
    )
    assert inner.sum(axis=1).max() < outer.sum(axis=1).min()


def test_a_drag_turns_the_view_from_where_it_was_grabbed():
    view = explore.lift(turn=0, tilt=0)
    fitted = view.svm
    for by in ([0.1, 0], [0.5, -0.2]):
        send(view, "slide", sliders=["turn", "tilt"], by=by, gesture="g")
    assert (view.controls["turn"].value, view.controls["tilt"].value) == (90, 18)
    assert view.svm is fitted


@pytest.mark.parametrize(
    ("settings", "positive"),
    [
        ({"kernel": "linear"}, True),
        ({"kernel": "rbf", "gamma": 0.01}, True),
        ({"kernel": "poly", "degree": 6, "gamma": 100}, True),
        ({"kernel": "poly", "degree": 2, "coef0": -1}, False),
        ({"kernel": "sigmoid"}, False),
    ],
)
def test_negative_eigenvalues_are_real_and_not_rounding(settings, positive):
    assert (
        explore.gram_matrix(**settings).scene.readout["negative eigenvalues"] == "0"
    ) == positive


@pytest.mark.parametrize("kernel", ["rbf", "linear", "sigmoid"])
def test_the_gram_matrix_has_a_colour_scale_and_marks_its_negative_entries(kernel):
    view = explore.gram_matrix(kernel=kernel)
    K = view.model(view.data.X, view.data.X)
    _, image, minuses, *_, left, right = view.scene.panels[1].marks
    largest, ends = np.abs(K).max(), [min(K.min(), 0), K.max()]
    assert np.allclose(largest * image.values[:24], K[::-1])
    assert np.allclose(largest * image.values[25, [8, 15]], ends)
    shown = [float(text.text.replace("−", "-")) for text in (left, right)]
    assert shown == pytest.approx(ends, rel=0.05)
    assert len(minuses.lines) == np.sum(image.values < 0)


def test_the_map_reports_progress_matches_cross_validation_and_is_clickable():
    view, notes = explore.tuning_map(), []
    view._canvas.observe(lambda _: notes.append(frame(view)["note"]), "frame")
    assert view.error is None
    assert notes[:2] == [f"Cross-validating: {done} of 360 fits done." for done in (40, 80)]
    send(view, "slide", sliders=["C", "gamma"], xy=[2.5, 7], gesture="g")
    assert (view.svm.C, view.svm.gamma) == (1, 10)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    theirs = make_pipeline(StandardScaler(), svm.SVC(C=1, gamma=10, tol=1e-8))
    error = 1 - cross_val_score(theirs, view.data.X, view.data.y, cv=folds).mean()
    assert view.scene.readout["cross-validated"] == f"{error:.1%}"


def test_the_outlier_explorer_shows_the_lessons_angles():
    view = explore.outlier(dataset="odd versicolor")
    for C, logistic_C, angles in [(math.inf, 1e10, ["81°", "82°"]), (1, 1, ["108°", "110°"])]:
        view.set(C=C, logistic_C=logistic_C)
        assert [view.scene.readout[f"{name}: angle of w"] for name in ("SVM", "logistic")] == angles


def test_logistic_regression_stays_when_the_hard_margin_fails():
    view = explore.outlier(dataset="odd setosa", C=math.inf)
    view.move_point(100, (2.8, 1.35))
    assert "no hard margin" in view.scene.alert
    assert marked(view, "logistic").lines


@pytest.mark.parametrize("scheme", ["ovo", "ovr"])
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_three_regions_are_painted_as_the_model_predicts(scheme, kernel):
    view = explore.three_classes(scheme=scheme, kernel=kernel)
    panel = view.scene.panels[0]
    corners = np.transpose([panel.x.limits, panel.y.limits])
    probes = np.random.default_rng(0).uniform(*corners, (1000, 2))
    inside = [
        sum(Outline(ring).contains_points(probes) for ring in region.lines) % 2
        for region in panel.marks[:3]
    ]
    assert np.mean(inside == (view.model.predict(probes) == np.arange(3)[:, None])) > 0.998


def test_only_least_squares_feels_a_point_deep_in_its_class():
    view = explore.least_squares()
    before = {name: model.intercept_[0] for name, model in view.models.items()}
    row = int(np.argmax(view.data.y * view.svm.decision_function(view.data.X)))
    view.move_point(row, view.data.X[row] + 0.05)
    assert view.svm.intercept_[0] == pytest.approx(before["svm"], abs=1e-9)
    assert abs(view.models["least squares"].intercept_[0] - before["least squares"]) > 1e-5


def test_the_tube_passes_through_the_points_on_its_edge():
    view = explore.tube()
    x, y = marked(view, "on the tube's edge").xy.T
    assert len(x) > 2
    assert_allclose(np.abs(y - np.interp(x, *marked(view, "f(x)").lines[0].T)), 0.2, atol=1e-3)


def test_in_the_quartet_an_outlier_is_resisted_and_leverage_is_not():
    view = explore.quartet()
    assert [view.scene.readout[f"III: {name}"] for name in ("SVR's slope", "least squares")] == [
        "0.346",
        "0.500",
    ]
    assert 24 in marked(view, "outside the tube", 2).rows
    view.move_point(24, (13, 10))
    view.move_point(40, (19, 4))
    assert view.scene.readout["III: SVR's slope"] == "0.346"
    assert view.models["IV"].coef_[0, 0] < -0.2


def test_the_frontier_splits_in_two_as_gamma_grows():
    view = explore.one_class()
    assert len(marked(view, "frontier, f = 0").lines) == 1
    view.set(gamma=1)
    assert len(marked(view, "frontier, f = 0").lines) == 2
    assert (
        sorted(marked(view, "outlier").rows)
        == np.flatnonzero(view.model.predict(view.data.X) < 0).tolist()
    )
