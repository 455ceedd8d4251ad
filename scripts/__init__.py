"""Checks and builds that the shell scripts beside them run."""
