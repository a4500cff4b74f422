import os
import subprocess
import sys

KERNEL = """
from parlour.kernels.compiler import kernel
from parlour.core import compiling
from part import part

print(kernel(lambda: part() + 1)(), compiling.STARTED.is_set())
"""
PART = "from parlour.kernels.compiler import helper\npart = helper(lambda: {})\n"


def run_kernel(folder, part, cache):
    """The kernel's result, and whether it had to be compiled."""
    (folder / "whole.py").write_text(KERNEL)
    (folder / "part.py").write_text(PART.format(part))
    places = dict.fromkeys(("NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "HOME"), str(cache))
    command = [sys.executable, "-B", folder / "whole.py"]
    os.utime(folder / "whole.py", (0, 0))
    return subprocess.check_output(command, env={**os.environ, **places}, text=True).split()


def test_a_kernel_is_cached_until_a_helper_in_another_file_changes(tmp_path):
    results = [run_kernel(tmp_path, part, tmp_path / "cache") for part in (1, 1, 5)]
    assert results == [["2", "True"], ["2", "False"], ["6", "True"]]


def test_having_no_folder_to_cache_in_is_no_error(tmp_path):
    (tmp_path / "__pycache__").touch()
    assert run_kernel(tmp_path, 1, tmp_path / "__pycache__" / "cache") == ["2", "True"]
