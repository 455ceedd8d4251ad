"""Reading and writing that fails with a message and never leaves half a file."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from core.errors import InputError


class MissingFileError(InputError):
    """A file is not where the scene says. The window offers to find it."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"there is no file {path}")
        self.path = path


@contextmanager
def explained(action: str) -> Iterator[None]:
    """Turn the system's errors into messages such as "cannot be saved: No space left on device"."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot be {action}: {error.strerror or error}") from None


def checked_stat(path: Path, most_bytes: int) -> os.stat_result:
    """Refuse what is missing, too large, or not an ordinary file (a pipe would never end)."""
    with explained("read"):
        try:
            status = path.stat()
        except FileNotFoundError:
            raise MissingFileError(path) from None
    if not stat.S_ISREG(status.st_mode):
        raise InputError("is a folder" if stat.S_ISDIR(status.st_mode) else "is not an ordinary file")
    if status.st_size > most_bytes:
        raise InputError(f"is larger than the limit of {most_bytes / 1e6:,.0f} MB")
    return status


def read_text(path: Path, most_bytes: int) -> str:
    checked_stat(path, most_bytes)
    with explained("read"):
        try:
            return path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError:
            raise InputError("is not UTF-8 text; save it again as UTF-8") from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch file that takes the place of `path` only if the block finishes."""
    with explained("saved"):
        target = path.resolve()
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError("cannot be saved: it is read-only, or not an ordinary file")
        scratch = target.with_name(f".{os.urandom(6).hex()}.part")
        try:
            scratch.touch(exist_ok=False)
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
            with suppress(OSError):  # a new file has no mode to keep, and USB sticks keep none
                scratch.chmod(stat.S_IMODE(target.stat().st_mode))
            scratch.replace(target)
        finally:
            with suppress(OSError):
                scratch.unlink()


def write_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(content)
