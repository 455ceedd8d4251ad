import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from core.errors import InputError
from core.files.disk import write_bytes

KILLED_WHILE_WRITING = """
import sys, time
from pathlib import Path
from core.files.disk import replacing
with replacing(Path(sys.argv[1])) as scratch:
    scratch.write_text("half")
    print(flush=True)
    time.sleep(60)
"""


@pytest.fixture
def saved(tmp_path):
    (path := tmp_path / "scene.toml").write_text("whole")
    return path


def test_a_kill_during_a_save_leaves_the_old_file(saved):
    command = [sys.executable, "-c", KILLED_WHILE_WRITING, saved]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[3]) as process:
        assert process.stdout.readline()
        process.kill()
    assert saved.read_text() == "whole"


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS, errno.EACCES])
def test_a_failed_save_says_why_and_leaves_only_the_old_file(saved, monkeypatch, code):
    def fail(_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(InputError, match=os.strerror(code)):
        write_bytes(saved, b"new")
    assert [path.read_text() for path in saved.parent.iterdir()] == ["whole"]


@pytest.mark.skipif(sys.platform == "win32", reason="links and modes are Unix's")
def test_saving_keeps_a_link_and_a_mode(saved):
    saved.chmod(0o600)
    (link := saved.with_name("link.toml")).symlink_to(saved)
    write_bytes(link, b"new")
    assert (link.is_symlink(), saved.read_text(), saved.stat().st_mode & 0o777) == (True, "new", 0o600)
