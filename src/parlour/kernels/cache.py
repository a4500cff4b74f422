"""Where compiled code is kept between runs. Nothing here loads the compiler.

A package of kernels has a folder, named for all the source that they can reach: their own files
and every module that those import, near or far. So no change to a helper or a constant can leave
stale code in use. A compiled function is one file, which starts with a digest of the rest. One
that is damaged, or that could not be written, is simply compiled again.
"""

import contextlib
import functools
import hashlib
import importlib.util
import os
import re
import sys
import uuid
from collections.abc import Iterator
from pathlib import Path

CHECK_BOUNDS = os.environ.get("PARLOUR_CHECK_BOUNDS", "") not in ("", "0")
"""Whether kernels raise IndexError for a wrong index, at some cost in speed."""

SUFFIX = ".nbc"

_READY = "ready"
_DIGEST_BYTES = hashlib.sha256().digest_size
_COMPILED = re.compile(r"^@(?:kernel|helper)$", re.MULTILINE)
_IMPORT = re.compile(r"^ *from ([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)


def root() -> Path:
    """The user's cache folder, or NUMBA_CACHE_DIR."""
    import platformdirs

    return Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("parlour", False))


@functools.cache
def folder(package: str) -> Path:
    """The folder for a package's kernels, as they are now and under this Python and Numba."""
    from importlib.metadata import version

    tools = (sys.implementation.cache_tag, version("numba"), version("numpy"), CHECK_BOUNDS)
    digest = hashlib.sha256(repr(tools).encode())
    for source in sorted(_reachable(package)):
        digest.update(source.encode())
    return root() / f"{package.removeprefix('parlour.games.')}-{digest.hexdigest()[:16]}"


def read(path: Path) -> bytes | None:
    """What `write` wrote, or None if that is not there whole."""
    with contextlib.suppress(OSError):
        stored = path.read_bytes()
        if stored[:_DIGEST_BYTES] == hashlib.sha256(data := stored[_DIGEST_BYTES:]).digest():
            return data
    return None


def write(path: Path, data: bytes) -> None:
    """Keep the data if that can be done, in a single step, since other processes may be reading."""
    draft = path.with_name(f"{uuid.uuid4().hex}.draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(hashlib.sha256(data).digest() + data)
        draft.replace(path)
    except OSError:
        with contextlib.suppress(OSError):
            draft.unlink()


def can_keep(package: str) -> bool:
    """Whether the package's folder can be written to."""
    write(trial := folder(package) / f"{uuid.uuid4().hex}.draft", b"")
    try:
        trial.unlink()
    except OSError:
        return False
    return True


def mark_ready(package: str, ready: bool = True) -> None:
    if ready:
        write(folder(package) / _READY, b"")
    else:
        with contextlib.suppress(OSError):
            (folder(package) / _READY).unlink()


def is_ready(package: str) -> bool:
    """Whether every kernel that a game needs has been kept, and none has been missed since."""
    return holds(folder(package) / _READY)


def holds(path: Path) -> bool:
    return os.access(path, os.R_OK)


def kept(package: str) -> set[str]:
    """The names of the package's functions that have been compiled and kept."""
    return {path.name.partition("-")[0] for path in folder(package).glob(f"*{SUFFIX}")}


@functools.cache
def size(package: str) -> int:
    """How many functions the package has to compile."""
    return sum(len(_COMPILED.findall(source)) for source in _kernel_sources(package))


def _reachable(package: str) -> set[str]:
    """The text of the package's kernel files, and of every module of the project behind them."""
    tops, waiting = {"parlour", package.partition(".")[0]}, _kernel_sources(package)
    found: set[str] = set()
    while waiting:
        if (source := waiting.pop()) not in found:
            found.add(source)
            waiting += map(_text, _imported_files(source, tops))
    return found


def _imported_files(source: str, tops: set[str]) -> Iterator[Path]:
    for module, names in _IMPORT.findall(source):
        if module.partition(".")[0] in tops:
            place = _place(module)
            for name in re.findall(r"(\w+)(?: as \w+)?", names):
                homes = (place.with_suffix(".py"), place / f"{name}.py", place / "__init__.py")
                yield next(filter(Path.is_file, homes))


def _kernel_sources(package: str) -> list[str]:
    return list(filter(_COMPILED.search, map(_text, _place(package).glob("*.py"))))


def _place(module: str) -> Path:
    """A module's path, without a suffix. Finding it imports nothing."""
    top, *rest = module.split(".")
    spec = importlib.util.find_spec(top)
    assert spec
    assert spec.origin
    return Path(spec.origin).parent.joinpath(*rest)


@functools.cache
def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")
