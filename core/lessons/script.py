"""The words of a step at each stage. The projector, the student's dock and the handout all set these."""

from enum import Enum, auto
from string import ascii_uppercase
from typing import NamedTuple

from core.errors import InputError
from core.lessons.lesson import Lesson, Stage, Verdict, right_choices, verdict
from core.readings import LenientReadings, Readings
from core.state.scene import Scene


class Role(Enum):
    TITLE = auto()
    TEXT = auto()
    ASIDE = auto()
    CLAIM = auto()
    STANDS = auto()
    BROKEN = auto()
    QUESTION = auto()
    CHOICE = auto()
    ANSWER = auto()


class Passage(NamedTuple):
    """`lead` is a word or two in front. The fields in `markup` are read from `readings`."""

    role: Role
    lead: str
    markup: str
    readings: Readings


class Script:
    def __init__(self, lesson: Lesson, index: int, notation: str = "y/p") -> None:
        self.step, self.notation = lesson.steps[index], notation
        self.scenes = dict(lesson.scenes(index))
        self.start = LenientReadings(self.scenes[Stage.START], notation=notation)
        self.final = LenientReadings(list(self.scenes.values())[-1], notation=notation)

    @property
    def title(self) -> Passage:
        return Passage(Role.TITLE, "", self.step.title, self.start)

    def passages(self, stage: Stage, live: Scene | None = None, roomy: bool = False) -> list[Passage]:
        """What the class reads. Unless `roomy`, the reveal's words take the place of the text."""
        step, revealed = self.step, stage is Stage.REVEAL
        now = LenientReadings(live or self.scenes[stage], notation=self.notation)
        replaced = revealed and not roomy and (step.explanation or step.claim)
        passages = [self.title, Passage(Role.TEXT, "", "" if replaced else step.text, now)]
        if step.claim:
            passages.append(Passage(Role.CLAIM, "Claim", step.claim.says, self.start))
            if not revealed:
                found = verdict(step.claim, now)
                role = {Verdict.STANDS: Role.STANDS, Verdict.BROKEN: Role.BROKEN}.get(found, Role.ASIDE)
                passages.append(Passage(role, "", found.value, now))
        if step.question:
            passages.append(Passage(Role.QUESTION, "", step.question.ask, self.start))
            if roomy or not revealed:
                passages += [self._choice(Role.CHOICE, index) for index in range(len(step.question.choices))]
        return [passage for passage in (*passages, *(self.solution() if revealed else ())) if passage.markup]

    def solution(self) -> list[Passage]:
        step, passages = self.step, []
        if step.question and step.question.answer:
            passages.append(Passage(Role.ANSWER, "Answer", f"**{{{step.question.answer}:unit}}**", self.final))
        passages += [self._choice(Role.ANSWER, index) for index in self.right_choices()]
        if step.claim:
            passages.append(Passage(Role.ANSWER, "In fact", step.claim.corrected, self.final))
        passages.append(Passage(Role.TEXT, "", step.explanation, self.final))
        return [passage for passage in passages if passage.markup]

    def right_choices(self) -> list[int]:
        """None while slow work keeps the answer from being known."""
        try:
            return right_choices(self.step.question, self.final) if self.step.question else []
        except InputError:
            return []

    def _choice(self, role: Role, index: int) -> Passage:
        assert self.step.question
        return Passage(role, ascii_uppercase[index], self.step.question.choices[index].text, self.start)
