"""A panel lists its controls with these; the widgets follow from the parameters' declarations."""

from gui.controls.specs import Button, Control, Custom, Field, Play, Spec

__all__ = ["Button", "Control", "Custom", "Field", "Play", "Spec"]
