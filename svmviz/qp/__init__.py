"""The quadratic programme behind every SVM, and the methods that solve it.

Read in this order: `smo` (a whole solver on one page), `problem` (the general form),
`certificate`, `interior_point`, `newton`, `active_set`, `pivoting`, `gradient`, `working_set`,
and `strategy`, which picks among them. Only the names in `__all__` are public.
"""

from svmviz.qp.smo import Step, smo_steps
from svmviz.qp.strategy import NotSeparableError

__all__ = ["NotSeparableError", "Step", "smo_steps"]
