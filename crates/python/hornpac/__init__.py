"""Find the implications that hold in a domain: a formula, a feature model, a table or a function.

>>> import hornpac
>>> formula = hornpac.Formula([[-1, 2, 3], [-2, 3]], names=["a", "b", "c"])
>>> [str(rule) for rule in hornpac.learn(formula, exact=True)]
['a -> c', 'b -> c']

Each command of `hornpac` is a function of the same name, and each of its flags a keyword.
"""

from ._commands import (
    analyze,
    apply,
    associations,
    axioms,
    check,
    compile,
    datalog,
    diff,
    explore,
    info,
    learn,
    merge,
    query,
    read,
    report,
    sweep,
)
from ._domains import Domain, File, Formula, Function, Table
from ._errors import (
    Error,
    HornpacWarning,
    InputError,
    Interrupted,
    OptionError,
    OracleError,
    OutputError,
    Stopped,
)
from ._exploration import Exploration
from ._native import VERSION
from ._results import Findings, Rules
from ._values import UNKNOWN, Example, Hypothesis, Progress, Rule

__version__ = VERSION

__all__ = [
    "UNKNOWN",
    "Domain",
    "Error",
    "Example",
    "Exploration",
    "File",
    "Findings",
    "Formula",
    "Function",
    "HornpacWarning",
    "Hypothesis",
    "InputError",
    "Interrupted",
    "OptionError",
    "OracleError",
    "OutputError",
    "Progress",
    "Rule",
    "Rules",
    "Stopped",
    "Table",
    "analyze",
    "apply",
    "associations",
    "axioms",
    "datalog",
    "check",
    "compile",
    "diff",
    "explore",
    "info",
    "learn",
    "merge",
    "query",
    "read",
    "report",
    "sweep",
]
