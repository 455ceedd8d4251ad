"""Errors that are ours, not the user's: logged, said quietly, and never fatal."""

import logging

from core.errors import InputError

LOG = logging.getLogger("chalkplot")


def message_for(error: BaseException) -> str:
    """What to tell the user. An unexpected error also goes to the log, with its traceback."""
    if isinstance(error, InputError):
        return str(error)
    LOG.error("Unexpected error", exc_info=error)
    return f"Something went wrong ({type(error).__name__}). Your scene is safe; the details are in the log."
