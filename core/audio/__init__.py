"""Recordings, and the sampling chain as sound. Nothing here opens a sound device."""
