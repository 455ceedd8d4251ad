from pathlib import Path

import numpy
import pytest

from scripts.bundling.licences import write_licences


def test_the_folder_gets_the_licences_of_just_what_it_holds(tmp_path):
    write_licences([Path(numpy.__file__)], tmp_path)
    terms = (tmp_path / "TERMS.txt").read_text("utf-8")
    assert f"numpy {numpy.__version__}: BSD" in terms
    assert "pytest" not in terms
    texts = {"numpy/LICENSE.txt": "NumPy Developers", "Python/LICENSE.txt": "PYTHON SOFTWARE", "LGPL-3.0.txt": "LESSER"}
    for name, words in texts.items():
        assert words in (tmp_path / "licences" / name).read_text("utf-8")


def test_a_file_of_unknown_origin_stops_the_build(tmp_path):
    with pytest.raises(SystemExit, match=r"no licence is known for .*libstranger"):
        write_licences([tmp_path / "libstranger.so"], tmp_path)
