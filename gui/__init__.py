"""The window, its controls and all drawing. It computes nothing that a student could check."""
