"""Making steps from scenes, and lessons from steps."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from core.files.scene_file import Document
from core.lessons.lesson import Lesson, unmasked
from core.lessons.step import Step
from core.panels import PANELS
from core.state.params import relocated_table
from core.state.scene import DEFAULT_SCENE, Scene, difference, relocated, with_file_moved


def as_lesson(document: Document) -> Document:
    """A plain scene as the base for steps. Its masks, ghost and ink belong to the first of them."""
    base = document.scene.replaced(view=DEFAULT_SCENE.view)
    tables = {name: state.to_table() for name, state in base.tables.items() if state != DEFAULT_SCENE[name]}
    return replace(document, scene=base, tables=tables)


def captured(base: Scene, scene: Scene, panels: Sequence[str], step: Step) -> Step:
    """`step`, showing `scene`. What is masked now becomes what its reveal uncovers."""
    lasting = ((step.patch or {}).get("view") or {}).get("hidden", base.view.hidden)
    hide = [mask for mask in scene.view.hidden if mask not in lasting]
    patch = difference(base, scene.replaced(view=scene.view.patched({"hidden": lasting})))
    return step.patched({"patch": patch or None, "panels": panels[:3], "hide": hide or step.hide})


def with_class_work(lesson: Lesson, improvised: Mapping[Step, Scene]) -> list[Step]:
    """The lesson's steps, each followed by what was drawn or tried on it in class."""
    steps = []
    for index, step in enumerate(lesson.steps):
        steps.append(step)
        if step in improvised and step not in lesson.steps[:index]:
            scene, written = improvised[step], lesson.final_scene(index)
            changed = [name for name in PANELS if scene[name] != written[name]]
            panels = list(dict.fromkeys((*changed, *lesson.panels(index))))
            fresh = Step(title=f"In class: {step.title}"[:200] if "{" not in step.title else "In class")
            steps.append(captured(lesson.base, unmasked(scene), panels, fresh.patched({"controls": step.controls})))
    return steps


def with_file_moved_in(document: Document, old: Path, new: Path) -> Document:
    def move(path: str) -> str:
        return str(new) if Path(path) == old else path

    steps = tuple(Step.from_table(relocated_table(Step, step.to_table(), move)) for step in document.steps)
    scene = with_file_moved(document.scene, old, new)
    return replace(document, scene=scene, tables=relocated(document.tables, move), steps=steps)


def student_copy(document: Document) -> Document:
    """Without the notes. Comments go too, as they may be as private."""
    steps = tuple(step.patched({"notes": "", "source": ""}) for step in document.steps)
    return replace(document, steps=steps, source="")
