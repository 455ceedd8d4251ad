import pytest

from core.cli import values_of


@pytest.fixture
def write(tmp_path):
    def written(text, name="table.csv"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name

    return written


@pytest.fixture
def report(write):
    """What `chalkplot values` gives for a file with this text, under its one key."""

    def reported(text, name="table.csv", kind=None, **options):
        options = {key.strip("_").replace("_", "-"): str(value) for key, value in options.items()}
        ((found, values),) = values_of(write(text, name), options).items()
        assert kind in (None, found)
        return values

    return reported
