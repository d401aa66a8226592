"""How the loops are compiled, kept on disk, and joined to code that is compiled elsewhere."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

# Numba notices an edit only in a loop's own file, so the name of its cache covers the whole folder.
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_EDITION = hashlib.sha256(_SOURCES).hexdigest()[:8]

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_INLINED: dict[str, Any] = {**_OPTIONS, "no_cpython_wrapper": True, "forceinline": True}


def helper(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function that only other compiled functions call."""
    return numba.njit(**_INLINED)(function)


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a loop that Python calls. If the package is read-only, Numba uses the user's cache folder."""
    function.__qualname__ += f"_{_EDITION}"
    try:
        return numba.njit(cache=True, nogil=True, **_OPTIONS)(function)
    except RuntimeError:  # no folder can be written
        return numba.njit(nogil=True, **_OPTIONS)(function)


def _call_formula(_context: Any, address: Any, mean: Any, n: Any, t: Any, parameters: Any) -> Any:
    """Call a compiled formula by its address, so that one cached loop serves every formula."""

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        shape = ir.FunctionType(ir.DoubleType(), [arg.type for arg in args[1:]])
        return builder.call(builder.inttoptr(args[0], shape.as_pointer()), args[1:])

    real = types.float64
    return real(types.intp, real, real, real, types.intp), generate


call_formula: Any = intrinsic(_call_formula)
