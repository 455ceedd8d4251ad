"""Making steps from scenes."""

from collections.abc import Mapping, Sequence
from typing import Any

from core.lessons.lesson import Lesson, unmasked
from core.lessons.step import Step
from core.state.scene import Scene, difference


def captured(base: Scene, scene: Scene, panels: Sequence[str], step: Step | None = None) -> Step:
    """`step`, or a new one, showing `scene`. What is masked now becomes what its reveal uncovers."""
    step = step or Step(title="New step")
    lasting = ((step.patch or {}).get("view") or {}).get("hidden", base.view.hidden)
    hide = [mask for mask in scene.view.hidden if mask not in lasting]
    patch = difference(base, scene.replaced(view=scene.view.patched({"hidden": lasting})))
    return step.patched({"patch": patch or None, "panels": panels[:3], "hide": hide or step.hide})


def with_class_work(lesson: Lesson, improvised: Mapping[int, Scene]) -> list[Step]:
    """The lesson's steps, each followed by what was drawn or tried on it in class."""
    steps = []
    for index, step in enumerate(lesson.steps):
        steps.append(step)
        if index in improvised:
            fresh = Step(title=f"In class: {step.title}"[:200], controls=step.controls)
            steps.append(captured(lesson.base, unmasked(improvised[index]), lesson.panels(index), fresh))
    return steps


def without_notes(step: Step) -> Step:
    """Comments go too, as they may be as private as the notes."""
    blank: dict[str, Any] = {"notes": "", "source": ""}
    return step.patched(blank)
