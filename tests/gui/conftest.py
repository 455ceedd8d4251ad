import pytest

from gui.application import application


@pytest.fixture(autouse=True, scope="session")
def qt_application():
    """Measuring text without one crashes Qt, and any test may be the first in its process."""
    return application()
