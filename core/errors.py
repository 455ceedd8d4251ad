"""The one kind of error that is meant for the user."""

from collections.abc import Iterable
lazy from difflib import get_close_matches


class InputError(ValueError):
    """Input that cannot be used. `key` says where, and `cause` says why."""

    def __init__(self, cause: str, key: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.key = key

    def __str__(self) -> str:
        return f"{self.key}: {self.cause}" if self.key else self.cause


class under:
    """Put `key` in front of the place named by any InputError raised inside. A generator would cost thrice the time."""

    def __init__(self, key: str, joint: str = ".") -> None:
        self._key, self._joint = key, joint

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, InputError):
            error.key = f"{self._key}{self._joint}{error.key}" if error.key else self._key


def quoted(value: object) -> str:
    """A user's value, short enough for a one-line message."""
    text = str(value).lower() if isinstance(value, bool) else repr(value)
    text = " ".join(text[:200].split())
    return text if len(text) <= 40 else text[:39] + "…"


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """The cause for a name that is not known, with the nearest one that is."""
    nearest = get_close_matches(name[:100].lower(), list(known), n=1, cutoff=0)
    return f"unknown {what}" + (f"; did you mean {nearest[0]}?" if nearest else "")
