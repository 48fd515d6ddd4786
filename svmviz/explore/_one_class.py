"""Lesson 13: a frontier round unlabelled points."""

from typing import Any

import numpy as np
import pandas as pd

from svmviz import datasets
from svmviz.datasets import Dataset
from svmviz.datasets._convert import Data, as_dataset
from svmviz.explore._controls import Slider
from svmviz.explore._explorer import Explorer
from svmviz.explore._picture import Models, Values
from svmviz.explore._svm import Refitter, gamma_slider, gap_text, svm_marks
from svmviz.models import OneClassSVM
from svmviz.scene import Plane, Scene
from svmviz.scene._fitted import Fitted
from svmviz.scene._words import number


def one_class(data: Data | None = None, **settings: Any) -> Explorer:
    """The Gaussian one-class SVM on standardised points, without labels. Settings: nu, gamma."""
    if isinstance(data, pd.DataFrame | np.ndarray) and data.shape[1:] == (2,):
        data = (data, np.zeros(len(data)))  # no target is needed here, so both are features
    data = datasets.blobs(100, noise=0.35) if data is None else as_dataset(data)
    if data.X.shape[1] < 2:
        raise ValueError("This explorer needs two features or more, but the data has one.")
    points = Dataset(data.X, np.full(len(data.y), "point"), data.feature_names, name=data.name)
    refit = Refitter(OneClassSVM)

    def fit(data: Dataset, values: Values) -> Models:
        return {"svm": refit(data, standardise=True, nu=values["nu"], gamma=values["gamma"])}

    controls = [
        Slider("nu", [step / 100 for step in range(1, 101)], 0.1, label="ν"),
        gamma_slider(0.2),
    ]
    return Explorer(points, controls, fit, _draw, settings=settings)


def _draw(models: Models, data: Dataset, values: Values) -> Scene:
    fitted, plane = Fitted(models["svm"]), Plane(data, standardise=True, shape=1.4, padding=0.15)
    svm, n = fitted.svm, len(data.y)
    readout = {
        "outliers": f"{np.sum(fitted.scores(data) < 0)} of {n}",
        "ν n": number(svm.nu * n),
        "support vectors": str(len(svm.support_)),
        "duality gap": gap_text(svm),
    }
    return Scene([plane.panel(svm_marks(fitted, data, plane))], readout)
