"""The numbers that the lessons teach, as the notebooks' own cells compute them."""

import numpy as np
import pytest
from lessons import NOTEBOOKS, exercises, printed, run, run_all, variables
from numpy.testing import assert_allclose
from sklearn import svm
from sklearn.base import clone
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import cross_val_score


@pytest.mark.parametrize(
    ("number", "line"),
    [
        ("01", "under 50,000, aged 50 or less: 12 of 12 defaulted (100%)"),
        ("01", "under 50,000, older than 50: 1 of 3 defaulted (33%)"),
        ("01", "over 50,000, aged 45 or less: 4 of 7 defaulted (57%)"),
        ("01", "over 50,000, older than 45: 0 of 8 defaulted (0%)"),
        ("01", "below the line: 16 of 16 defaulted (100%)"),
        ("01", "above the line: 1 of 14 defaulted (7%)"),
        ("01", "line   table  3.3%   fresh  4.6%"),
        ("01", "curve  table  0.0%   fresh 12.8%"),
        ("02", "(-10, -30, 50)      rho = 1.00   geometric margin = 0.01715"),
        ("02", "(2, -6, 2)          rho = 1.00   geometric margin = 0.15811"),
        ("03", "margin 0.21828, against 0.15811"),
        ("03", "No straight boundary separates the classes"),
        ("05", "  0.01    5.149         22.23       13                26"),
        ("05", "   100    0.360          4.10        1                 6"),
        ("05", "  0.01    4.650         21.37       13"),
        ("05", "  0.03    1.660         13.05        4"),
        ("05", "    10    0.292          0.00        0                 3"),
        ("05", "   inf    0.292          0.00        0                 3"),
        ("06", "81 alpha = [200. 650. 850.   0.]   9 w = [-40.  10.]"),
        ("06", "primal 10.493827   dual 10.493827"),
        ("06", "y f(x) = [1. 1. 1.]   alpha = [0.5 0.5 0. ]"),
        ("06", "alpha = [0.05 0.05]   w = [0.2]   b = [-0.2]"),
        ("06", "b = -0.8   primal = 0.080\nb = -0.2   primal = 0.080\nb =  0.4   primal = 0.080"),
        ("08", "score 1.0 "),
        ("08", "degree 5: 20 features, 100.0% right"),
        ("08", "degree 5: 2,515,874,132,157 features, 20,126.993 gigabytes"),
        ("09", "alpha = [0.125 0.125 0.125 0.125]   b = 0.000000"),
        ("09", "tanh(x·z − 1)        least eigenvalue -12.52"),
        ("09", "(x·z − 1)²           least eigenvalue -29.03"),
        ("09", "raw     f at 30:  0.32   at 60:  0.32"),
        ("10", "clean                     104            104            115            116"),
        ("10", "odd setosa                124            124            115            117"),
        ("10", "odd versicolor             82             81            110            108"),
        ("10", "SVM      keeps 26 flowers: w moves by 0.000"),
        ("10", "gamma 100: training  0.0%   held out 14.6%   support vectors 97 of 100"),
        ("11", "training errors: 0"),
        ("11", "moons          SVM uses  13 points, LS-SVM uses 100"),
        ("11", "classic spiral SVM uses 170 points, LS-SVM uses 194"),
        ("12", "SVR 0.346\nleast squares 0.500\nleast squares without the outlier 0.345"),
        ("12", "coef0 = 1: worst miss 0.10\ncoef0 = 0: worst miss 3.41"),
        ("12", "support vectors: 0 "),
        ("13", "379 documents"),
        ("13", "scaled    missed  3 of 53"),
        ("13", "plain     missed 10 of 53 malignant   false alarms 0"),
        ("13", "balanced  missed  3 of 53 malignant   false alarms 5"),
    ],
)
def test_a_cell_shows(number, line):
    assert line in printed(number)


def test_only_two_of_the_eight_formulas_are_canonical():
    assert printed("02").count("rho = ") == 8
    assert printed("02").count("rho = 1.00") == 2
    assert_allclose(variables("02")["yf"], [1.6, 1.8, 1, 2.2])


def test_the_widest_street_on_four_points():
    lesson = variables("03")
    assert_allclose([*lesson["w"], lesson["b"]], [-40 / 9, 10 / 9, 13 / 9])
    assert_allclose(lesson["result"].x, [-40 / 9, 10 / 9, 13 / 9], atol=1e-4)
    assert_allclose(lesson["few"].coef_, lesson["view"].svm.coef_)


def test_the_three_reasons_for_wide_margins():
    lesson = variables("04")
    assert lesson["best_margin"] == pytest.approx(0.75)
    margins, errors = lesson["line_margins"][lesson["good"]], lesson["noisy_errors"]
    assert errors[margins < 0.02].mean() > 3 * errors[margins > 0.25].mean()
    bounds = [line.split() for line in printed("04").splitlines() if "<=" in line]
    assert [(int(words[-5]), int(words[-1])) for words in bounds] == [
        (0, 3),
        (0, 3),
        (3, 3),
        (2, 3),
    ]


def test_three_different_multipliers_are_optimal_with_ties():
    assert printed("06").count("w = [1. 0.]   dual = 0.5") == 3


def test_the_readers_smo_agrees_with_both_libraries():
    lesson = dict(variables("07"))
    assert printed("07").count("[0.6384 0.8108] 0.0437") == 3
    exec(next(code for _, code in exercises("07") if "def duality_gap" in code), lesson)
    assert abs(eval("duality_gap(alpha, b, X, y, C)", lesson)) < 1e-7


def test_smo_crawls_at_large_c_and_the_interior_point_does_not():
    steps = variables("07")["steps"]
    assert steps["SMO"][-1] > 10_000
    assert np.divide(*steps["SMO"][:-3:-1]) == pytest.approx(10, rel=0.5)
    assert max(steps["interior point"]) < 30


@pytest.mark.parametrize("number", ["06", "08", "11", "12"])
def test_every_identity_that_a_lesson_checks_holds(number):
    assert "True" in printed(number)
    assert "False" not in printed(number)


def test_the_held_out_scores_on_real_data():
    lesson = variables("13")
    assert lesson["digit_score"] > 0.98
    assert lesson["search"].best_estimator_.shape_fit_[0] + len(lesson["test_y"]) == 1797
    # The documents change with SciPy's version, so the score is held to LIBSVM's on the same ones.
    peer = clone(lesson["tuned"]).set_params(
        estimator__svc=svm.SVC(kernel="linear", break_ties=True)
    )
    scores = cross_val_score(peer, lesson["texts"], lesson["topics"], cv=lesson["fifths"])
    assert lesson["text_score"] == pytest.approx(scores.mean(), abs=0.005)
    assert lesson["text_score"] > 0.9


def test_the_scores_on_the_wines():
    lesson = variables("14")
    full, two, strength = (lesson[name].scene.readout for name in ("view", "two", "strength"))
    assert (full["chosen"], full["cross-validated"]) == ("linear, C = 0.1", "97.0%")
    assert full["held-out mistakes"] == "0 of 45 (0.0%)"
    assert lesson["view"]._progress.scores.min() == pytest.approx(0.398, abs=5e-4)
    assert two["chosen"].startswith("γ")
    assert (two["held-out accuracy"], two["guessing the commonest"]) == ("82.2%", "40.0%")
    counts = confusion_matrix(lesson["result"]["test_y"], lesson["result"]["predicted"])
    assert counts.tolist() == [[10, 1, 4], [0, 18, 0], [0, 3, 9]]
    assert (strength["held-out R²"], strength["held-out mean miss"]) == ("0.581", "0.411")
    assert strength["guessing the mean"] == "off by 0.725"


@pytest.mark.parametrize("number", [path.name[:2] for path in NOTEBOOKS])
def test_a_cell_shows_the_same_when_the_reader_comes_back_to_it(number):
    namespace, cells = run_all(number)
    assert [(code, run(code, dict(namespace))) for code, _ in cells] == cells
