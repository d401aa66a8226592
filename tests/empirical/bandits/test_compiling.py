import math
import os
import shutil
import subprocess
import sys
from ctypes import POINTER, c_double
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from empirical.bandits import kernels
from empirical.bandits.formulas import compiled
from empirical.bandits.values import Scope, Unsupported, evaluate
from symbolic.terms import call, replace, var
from tests.helpers import term

LOOP = """
from compiling import kernel
@kernel
def loop(x):
    return x + 1
print(loop(1), sum(loop.stats.cache_hits.values()))
"""


def value(formula, **values):
    code, scope = compiled(formula), Scope({name: Fraction(number) for name, number in values.items()})
    parameters = np.array([float(evaluate(part, scope)) for part in code.parameters])
    arguments = [values[name] for name in ("mean", "n", "t")]
    return code.code.ctypes(*arguments, parameters.ctypes.data_as(POINTER(c_double))), scope


@pytest.mark.parametrize(
    "text",
    ["x + sqrt(c*log(1 + t*log(t)^2)/n)", "min(1, x, c/t) - max(n^(-1/3), floor(t/n))", "Phi(x) + phi(n)"],
)
def test_a_compiled_formula_has_the_value_of_its_term(text):
    formula = replace(term(text), {var("x"): var("mean")})
    found, scope = value(formula, mean=0.25, n=3.0, t=7.0, c=2)
    assert found == pytest.approx(float(evaluate(formula, scope)), rel=1e-14)


def test_an_undefined_part_is_not_hidden_by_a_maximum():
    assert math.isnan(value(term("max(0, sqrt(n - t))"), mean=0.0, n=1.0, t=2.0)[0])


def test_a_name_never_reaches_the_code():
    hostile = "__import__('os').abort()"
    assert value(var("n") * var(hostile), mean=0.0, n=3.0, t=1.0, **{hostile: 2})[0] == 6


def test_formulas_that_differ_in_constants_share_their_code():
    assert compiled(term("3/t")).code is compiled(term("log(c)/t")).code


def test_what_cannot_be_compiled_is_named():
    with pytest.raises(Unsupported, match="factorial"):
        compiled(call("factorial", var("n")))


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_CACHE_HOME names the cache folder only on Linux")
def test_a_loop_is_cached_even_if_its_folder_cannot_be_written(tmp_path):
    package = tmp_path / "package"
    package.mkdir()
    shutil.copy(Path(kernels.__file__).with_name("compiling.py"), package)
    (package / "loop.py").write_text(LOOP)
    (package / "__pycache__").touch()  # a file in the way stops even root, as permissions would not
    environment = {**os.environ, "XDG_CACHE_HOME": str(tmp_path / "cache"), "NUMBA_CACHE_DIR": ""}
    command = [sys.executable, package / "loop.py"]
    outputs = [
        subprocess.run(command, env=environment, capture_output=True, text=True).stdout for _ in range(2)
    ]
    assert outputs == ["2 0\n", "2 1\n"]
