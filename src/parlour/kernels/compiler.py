"""The decorators that turn a Python function into compiled code, which `cache` keeps.

Numba's own cache misses a change in another file, and cannot get over a damaged file. Putting
ours in its place takes Numba's private interfaces, as `pointers` does: the two are why Numba's
version is capped.
"""

import contextlib
import contextvars
import functools
import hashlib
import pickle
import types
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import caching, compiler, serialize, sigutils

from parlour.kernels import background, cache

F = TypeVar("F", bound=Callable[..., object])

_interpreting = contextvars.ContextVar("interpreting", default=False)


def kernel(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL while it runs."""
    dispatcher = _compiled(function)
    compile_for = dispatcher._compile_for_args

    def obtain(*arguments: object) -> Any:
        """Numba calls this for arguments of new types, and before it takes its compiler's lock."""
        kept = dispatcher._cache
        path = kept.path(tuple(map(numba.typeof, arguments)), dispatcher.targetctx.codegen())
        if _interpreting.get() and not cache.holds(path):
            return _plain(dispatcher)
        with background.awaiting(kept.package):
            if not cache.holds(path):
                background.wait(kept.package, until=lambda: cache.holds(path))
            return compile_for(*arguments)

    dispatcher._compile_for_args = obtain
    return cast(F, dispatcher)


def helper(function: F) -> F:
    """Compile a function that only kernels and other helpers call."""
    return cast(F, _compiled(function, no_cpython_wrapper=True))


@contextlib.contextmanager
def interpreting(allowed: bool = True) -> Iterator[None]:
    """Run a kernel that has not been compiled yet as plain Python, for work too light to wait."""
    token = _interpreting.set(allowed)
    try:
        with np.errstate(over="ignore"):  # Hashes wrap round, as they do when compiled.
            yield
    finally:
        _interpreting.reset(token)


def _compiled(function: Callable[..., object], **options: bool) -> Any:
    dispatcher = numba.njit(
        function,
        nogil=True,
        error_model="numpy",
        boundscheck=cache.CHECK_BOUNDS,
        no_cfunc_wrapper=True,
        **options,
    )
    dispatcher._cache = _KeptCode(function)
    return dispatcher


@functools.cache
def _plain(dispatcher: Any) -> Callable[..., object]:
    """The function as it is written, calling other compiled functions as they are written."""
    function = dispatcher.py_func
    names = dict(function.__globals__)
    for name in function.__code__.co_names:
        if hasattr(names.get(name), "py_func"):
            names[name] = _plain(names[name])
    return types.FunctionType(function.__code__, names)


class _KeptCode(caching.NullCache):  # type: ignore[misc]
    """One function's files: one for each set of argument types and each kind of processor."""

    def __init__(self, function: Callable[..., object]) -> None:
        self.package, _, module = function.__module__.rpartition(".")
        self._name = f"{module}.{function.__name__}"

    def path(self, signature: Any, generator: Any) -> Path:
        key = repr(
            (list(map(str, sigutils.normalize_signature(signature)[0])), generator.magic_tuple())
        )
        digest = hashlib.sha256(key.encode()).hexdigest()[:16]
        return cache.folder(self.package) / f"{self._name}-{digest}{cache.SUFFIX}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        if data := cache.read(self.path(signature, context.codegen())):
            return compiler.CompileResult._rebuild(context, *pickle.loads(data))
        cache.mark_ready(self.package, False)  # The next launch looks for more that is missing.
        background.compiled_here.setdefault(self.package, set())
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        background.compiled_here[self.package].add(self._name)
        if not result.library.has_dynamic_globals:  # Those are addresses in this process.
            cache.write(self.path(signature, result.codegen), serialize.dumps(result._reduce()))
