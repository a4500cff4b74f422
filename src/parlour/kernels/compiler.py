"""The decorators that turn a Python function into a cached Numba kernel.

Numba's own cache notices a change only in the file that holds a kernel, not in a helper that
the kernel calls. So the cache folder is named for all the kernel sources of the package that
the kernel lives in, and kernels of one package may call each other freely across files.
"""

import functools
import hashlib
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

import numba
import platformdirs
from numba.core import event

from parlour.core import compiling

F = TypeVar("F", bound=Callable[..., object])

_decorating = threading.Lock()


class _CompileListener(event.Listener):  # type: ignore[misc]
    def on_start(self, _: object) -> None:
        compiling.STARTED.set()

    def on_end(self, _: object) -> None:
        """Kernels are compiled one after another, so the end of one tells nothing."""


event.register("numba:compile", _CompileListener())


def kernel(function: F) -> F:
    """Compile on first call, release the GIL while running, and keep the result on disk."""
    with _decorating:
        previous = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(_cache_folder(Path(function.__code__.co_filename).parent))
        try:
            return cast(F, numba.njit(nogil=True, cache=True, error_model="numpy")(function))
        except RuntimeError:  # Numba found no folder that it can write to.
            return helper(function)
        finally:
            numba.config.CACHE_DIR = previous


def helper(function: F) -> F:
    """Compile a function that kernels call. It is cached as a part of them."""
    return cast(F, numba.njit(nogil=True, error_model="numpy")(function))


@functools.cache
def _cache_folder(package: Path) -> Path:
    digest = hashlib.sha256(Path(__file__).read_bytes())
    for path in sorted(package.glob("*.py")):
        source = path.read_bytes()
        if b"parlour.kernels.compiler" in source:
            digest.update(source)
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("parlour", False)
    return Path(root) / f"{package.name}-{digest.hexdigest()[:16]}"
