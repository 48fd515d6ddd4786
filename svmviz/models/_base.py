"""What every kernel machine shares: its kernel, its fitted attributes and its f."""

import warnings
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted, validate_data

from svmviz._types import Floats, Indices, Labels, Rows
from svmviz.kernels import Kernel, KernelFunction
from svmviz.models._checks import RULES, check_setting, is_plain, resolve_gamma
from svmviz.models._machine import Machine, fit_machine
from svmviz.qp.gram import Gram

ARRAY_FORMAT = {"accept_sparse": "csr", "dtype": np.float64}


class KernelMachine(BaseEstimator):  # type: ignore[misc]
    """One or more functions f(x) = Σ βᵢ K(xᵢ, x) + b, on one set of support vectors."""

    kernel: str | KernelFunction
    degree: int
    gamma: float | str
    coef0: float

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    @property
    def coef_(self) -> Floats:
        """The linear kernel's w: shape (1, d), or a row for each pair of classes."""
        check_is_fitted(self)
        if self._kernel.kind != "linear":
            raise AttributeError("coef_ is only available with the linear kernel.")
        return self._w.T if self._w.shape[1] == 1 else -self._w.T  # LIBSVM's signs

    def _keep(
        self,
        kernel: Kernel,
        machines: dict[Any, Machine],
        X: Rows,
        support: Indices,
        weights: Floats,
    ) -> None:
        """Set the fitted attributes. `weights` has a row for each support vector."""
        fits = machines.values()
        self._kernel, self._machines = kernel, machines
        self._biases = np.array([fit.bias for fit in fits])
        self._w: Floats = np.array([fit.w for fit in fits]).T
        self.support_, self.support_vectors_ = support.astype(np.int32), X[support]
        self.n_support_ = np.array([len(support)], dtype=np.int32)
        self.dual_coef_, self.intercept_, self.shape_fit_ = weights.T, self._biases, X.shape
        self.duality_gap_ = float(np.array([fit.gap for fit in fits]).max())

    def _warn(self) -> None:
        """Tell the caller of `fit` about any machine that is not certified."""
        for message in dict.fromkeys(fit.warning for fit in self._machines.values()):
            if message:
                warnings.warn(message, ConvergenceWarning, stacklevel=3)

    def _solve(
        self,
        key: Any,
        kernel: Kernel,
        X: Rows,
        target: Floats,
        lower: Floats,
        upper: Floats,
        *,
        C: float,
        total: float = 0,
        K: Gram | None = None,
    ) -> Machine:
        """Solve the dual problem, starting from the last machine with this key."""
        last = getattr(self, "_machines", {}).get(key) if self.warm_start else None
        options = {"tol": self.tol, "max_iter": self.max_iter, "last": last, "K": K}
        return fit_machine(kernel, X, target, lower, upper, total=total, C=C, **options)

    def _values(self, X: Rows) -> Floats:
        """f(x) for each row and each machine."""
        values = X @ self._w if self._kernel.kind == "linear" else self._kernel_sums(X)
        return np.asarray(values + self._biases)

    def _kernel_sums(self, X: Rows) -> Floats:
        return self._kernel.weighted_sum(X, self.support_vectors_, self._weights)

    @property
    def _weights(self) -> Floats:
        """β, with a row for each support vector and a column for each machine."""
        return self.dual_coef_.T

    def _check_settings(self) -> None:
        for name in RULES:
            if hasattr(self, name):
                check_setting(name, getattr(self, name))

    def _check_training(self, X: Any, y: Any, **options: bool) -> tuple[Rows, Labels]:
        if self._is_plain(X) and is_plain(y, "if", dimensions=1) and len(X) == len(y):
            self.n_features_in_ = X.shape[1]
            return X, y
        rows, labels = validate_data(self, X, y, **options, **ARRAY_FORMAT)
        return rows, labels

    def _check_rows(self, X: Any) -> Rows:
        check_is_fitted(self)
        if self._is_plain(X) and X.shape[1] == self.n_features_in_:
            return X
        return validate_data(self, X, reset=False, **ARRAY_FORMAT)

    def _is_plain(self, X: Any) -> bool:
        """scikit-learn's checks take as long as a small warm fit, so plain arrays skip them."""
        return is_plain(X, "f", dimensions=2) and not hasattr(self, "feature_names_in_")

    def _make_kernel(self, X: Rows, weights: Floats) -> Kernel:
        gamma = resolve_gamma(self.gamma, X, weights)
        return Kernel(self.kernel, gamma, int(self.degree), float(self.coef0))
