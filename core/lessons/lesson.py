"""A lesson in motion: the stages of each step, and the scene and the verdict at each."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from core.errors import InputError, under
from core.lessons.comparison import Comparison, all_hold
from core.lessons.step import Claim, Question, Step
from core.numbers import round_step, snapped
from core.panels import PANELS
from core.readings import Readings
from core.state.kinds import Number, kind_at
from core.state.scene import TABLES, Scene, apply


class Stage(Enum):
    """Each stage's value says what moving on to it does."""

    START = "Next"
    COUNTEREXAMPLE = "Show a counterexample"
    SWEEP = "Play"
    REVEAL = "Reveal"


class Place(NamedTuple):
    step: int = 0
    stage: Stage = Stage.START


class Verdict(Enum):
    STANDS = "It holds here."
    BROKEN = "Broken: it is false here."
    SILENT = "It says nothing about this case."
    WITHHELD = "The verdict waits for the numbers."


def stages(step: Step) -> list[Stage]:
    present = {
        Stage.START: True,
        Stage.COUNTEREXAMPLE: step.claim,
        Stage.SWEEP: step.sweep,
        Stage.REVEAL: step.hide or step.explanation or step.then or step.question or step.claim,
    }
    return [stage for stage, reason in present.items() if reason]


def masks(step: Step) -> list[str]:
    """What the reveal uncovers."""
    answer = [step.question.answer] if step.question and step.question.answer else []
    return list(dict.fromkeys([*step.hide, *answer]))


def unmasked(scene: Scene) -> Scene:
    return apply(scene, {"view.hidden": ()})


def advanced(scene: Scene, step: Step, stage: Stage) -> Scene:
    """`scene` with what `stage` adds."""
    if stage is Stage.COUNTEREXAMPLE and step.claim:
        with under("claim.counterexample"):
            return apply(scene, step.claim.counterexample or {})
    if stage is Stage.SWEEP and step.sweep:
        with under("sweep", joint=": "):
            return apply(scene, {step.sweep.key: step.sweep.to})
    if stage is Stage.REVEAL:
        shown = apply(scene, {"view.hidden": [mask for mask in scene.view.hidden if mask not in masks(step)]})
        with under("then"):
            return apply(shown, step.then or {})
    return scene


def swept(start: Scene, step: Step, fraction: float) -> dict[str, float]:
    """The patch for `fraction` of the way through the step's sweep, in round numbers."""
    assert step.sweep
    table, _, key = step.sweep.key.partition(".")
    kind, first, last = kind_at(TABLES[table], key), float(Readings(start).parameter(step.sweep.key)), step.sweep.to
    if fraction >= 1 or first == last or not isinstance(kind, Number):
        return {step.sweep.key: last}
    if kind.log and min(first, last) > 0:
        value = first * (last / first) ** fraction
        grain = round_step(value / 1000)
    else:
        value, grain = first + (last - first) * fraction, round_step(abs(last - first) / 1000)
    value = snapped(value, max(grain, 1) if kind.whole else grain)
    return {step.sweep.key: min(max(value, min(first, last)), max(first, last))}


def verdict(claim: Claim, readings: Readings) -> Verdict:
    ids = [*Comparison.parsed(text).ids for text in (*claim.given, *claim.holds) if text]
    if not all(map(readings.is_ready, ids)) or readings.hides(*ids):
        return Verdict.WITHHELD
    try:
        if not all_hold(claim.given, readings):
            return Verdict.SILENT
        return Verdict.STANDS if all_hold(claim.holds, readings) else Verdict.BROKEN
    except InputError:  # the panel has been switched to a mode without these readouts
        return Verdict.SILENT


def right_choices(question: Question, readings: Readings) -> list[int]:
    return [
        index
        for index, option in enumerate(question.choices)
        if option.right or (option.when and all_hold((option.when,), readings))
    ]


@dataclass(frozen=True)
class Lesson:
    """Each step patches `base`, never the step before it. `first_panel` is for steps that name none."""

    base: Scene
    steps: tuple[Step, ...]
    first_panel: str

    def scenes(self, index: int) -> Iterator[tuple[Stage, Scene]]:
        step = self.steps[index]
        scene = apply(self.base, step.patch or {})
        scene = apply(scene, {"view.hidden": list(dict.fromkeys([*scene.view.hidden, *masks(step)]))})
        for stage in stages(step):
            scene = advanced(scene, step, stage)
            yield stage, scene

    def scene_at(self, place: Place) -> Scene:
        return next(scene for stage, scene in self.scenes(place.step) if stage is place.stage)

    def final_scene(self, index: int) -> Scene:
        """The step as written, after its reveal. Answers and explanations are read from this."""
        return list(self.scenes(index))[-1][1]

    def panels(self, index: int) -> tuple[str, ...]:
        step = self.steps[index]
        changed = tuple(name for name in step.patch or {} if name in PANELS)
        return tuple(dict.fromkeys(step.panels)) or changed[:3] or (self.first_panel,)

    def places(self) -> list[Place]:
        return [Place(index, stage) for index, step in enumerate(self.steps) for stage in stages(step)]

    def beside(self, place: Place, direction: int) -> Place | None:
        """The next place or, with a `direction` of −1, the one before."""
        places = self.places()
        position = places.index(place) + direction
        return places[position] if 0 <= position < len(places) else None

    def numbered(self, number: int) -> int:
        """The index of a step that the user counts from 1."""
        if not self.steps:
            raise InputError("has no steps, so --step does not apply")
        if not 1 <= number <= len(self.steps):
            raise InputError(f"has steps 1 to {len(self.steps)}, not {number}")
        return number - 1
