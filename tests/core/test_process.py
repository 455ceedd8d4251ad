import os
import subprocess
import sys
from pathlib import Path

import pytest

COUNTS_THREADS = """
import main, threadpoolctl
main.main()
print({pool["num_threads"] for pool in threadpoolctl.threadpool_info()})
"""


@pytest.mark.skipif(sys.platform == "darwin", reason="numpy uses Accelerate there")
def test_matrix_products_run_on_one_thread(tmp_path):
    (scene := tmp_path / "a.toml").write_text("[losses]\n")
    variables = {name: value for name, value in os.environ.items() if name != "OPENBLAS_NUM_THREADS"}
    command = [sys.executable, "-c", COUNTS_THREADS, "values", scene]
    output = subprocess.check_output(command, cwd=Path(__file__).parents[2], env=variables, text=True)
    assert output.splitlines()[-1] == "{1}"
