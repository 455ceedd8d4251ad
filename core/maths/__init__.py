"""Formulas that more than one panel uses."""
