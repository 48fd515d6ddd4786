"""The public names, which students' copies of the notebooks rely on, and the way imports flow."""

import importlib
import pkgutil
import re
from pathlib import Path

import pytest

import svmviz

PUBLIC = {
    "svmviz": """LSSVC OneClassSVM SVR SVC NotSeparableError chart datasets explore gallery plot
        read_table""",
    "svmviz.datasets": """Dataset anscombe blobs borrowers card_holders circles classic_spiral
        four_points iris moons mortgage spiral split wave xor""",
    "svmviz.exercises": "Feedback check",
    "svmviz.explore": """Button Choice Explorer Player Slider Switch beat_the_machine hyperplane
        place_a_line playground primal_dual shattering smo_player soft_margin widest_street
        gram_matrix least_squares lift one_class outlier quartet three_classes tube tuning_map
        own_data""",
    "svmviz.kernels": "Kernel",
    "svmviz.qp": "NotSeparableError Step smo_steps",
    "svmviz.scene": """Axis Image Panel Path Plane Points Scene Text boundary_marks data_marks
        support_marks""",
}
LAYERS = ["kernels", "qp", "models", "datasets", "exercises", "scene", "render", "explore"]
SOURCE = Path(svmviz.__file__).parent


def imports(layer):
    files = [*SOURCE.glob(f"{layer}/**/*.py"), *SOURCE.glob(f"{layer}.py")]
    text = "".join(file.read_text(encoding="utf-8") for file in files)
    return set(re.findall(r"(?m)^\s*(?:from|import) ([\w.]+)(?: import | as |$)", text))


@pytest.mark.parametrize("name", PUBLIC)
def test_the_public_names(name):
    module = importlib.import_module(name)
    assert sorted(module.__all__) == sorted(PUBLIC[name].split())
    inner = {found.name for found in pkgutil.iter_modules(getattr(module, "__path__", []))}
    assert not [
        name for name in module.__all__ if callable(getattr(module, name)) and name in inner
    ]


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_flow_one_way(layer):
    used = {name.split(".")[1] for name in imports(layer) if name.startswith("svmviz.")}
    assert not used & set(LAYERS[LAYERS.index(layer) + 1 :])


def test_the_solver_is_our_own():
    outside = {name for name in imports("qp") if re.match("scipy|sklearn", name)}
    assert outside == {"scipy.linalg", "scipy.linalg.blas", "scipy.linalg.lapack"}
    borrowed = r"sklearn\.svm|scipy\.optimize|matplotlib|\w+widget"
    assert not [name for name in imports("models") if re.match(borrowed, name)]
