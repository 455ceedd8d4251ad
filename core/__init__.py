"""All mathematics, state and file reading. Nothing here imports Qt."""
