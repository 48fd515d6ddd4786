"""What users stored with an earlier version still opens.

`stored/estimators_v1.pickle` was written at commit aa9b524. It holds a list of (fitted estimator,
X, y, its decision function or prediction on X).
"""

import pickle
from pathlib import Path

import pytest
from numpy.testing import assert_allclose


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
def test_pickled_estimators_predict_and_refit_as_they_did():
    stored = pickle.loads((Path(__file__).parent / "stored" / "estimators_v1.pickle").read_bytes())
    assert {type(each[0]).__name__ for each in stored} == {"SVC", "LSSVC", "SVR", "OneClassSVM"}
    for model, X, y, expected in stored:
        f = getattr(model, "decision_function", model.predict)
        assert_allclose(f(X), expected, atol=1e-9)
        model.fit(X, y)  # from the stored solution, since warm_start is set
        assert_allclose(f(X), expected, atol=1e-5)
