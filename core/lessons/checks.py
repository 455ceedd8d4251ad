"""Finds the mistakes in a step, and names the key of each."""

from collections.abc import Iterator
from numbers import Real

from core.errors import InputError, under, unknown
from core.lessons.comparison import Comparison
from core.lessons.lesson import Lesson, Stage, right_choices
from core.lessons.step import Claim, Question, Step
from core.markup import quoted_ids
from core.readings import Readings
from core.state.kinds import Number, kind_at
from core.state.scene import TABLES


def check_step(lesson: Lesson, index: int) -> None:
    """Raises InputError. Ids in a panel whose slow work is not done cannot be checked, and pass."""
    step = lesson.steps[index]
    with under(f"step {index + 1}", joint=": "):
        for key, ids in _id_lists(step):
            for id in ids:
                table, dot, _ = id.partition(".")
                if table not in TABLES or not dot:
                    raise InputError(f"{id} must start with a panel's name: {unknown('panel', table, TABLES)}", key)
        scenes = dict(lesson.scenes(index))
        start, final = Readings(scenes[Stage.START]), Readings(lesson.final_scene(index))
        _check_text("title", step.title, start)
        _check_text("text", step.text, start)
        _check_text("explanation", step.explanation, final)
        _check_text("notes", step.notes, final)
        if step.sweep:
            with under("sweep.key", joint=": "):
                table, _, key = step.sweep.key.partition(".")
                if not isinstance(kind_at(TABLES[table], key), Number) or start.parameter(step.sweep.key) is None:
                    raise InputError(f"{step.sweep.key} is not a number that the step sets")
        if step.question:
            with under("question"):
                _check_question(step.question, start, final)
        if step.claim:
            with under("claim"):
                _check_claim(step.claim, start, final)


def _id_lists(step: Step) -> Iterator[tuple[str, tuple[str, ...]]]:
    yield "controls", step.controls
    yield "hide", step.hide
    if step.sweep:
        yield "sweep.key", (step.sweep.key,)
    if step.question and step.question.answer:
        yield "question.answer", (step.question.answer,)


def _check_text(key: str, markup: str, readings: Readings) -> None:
    with under(key, joint=": "):
        for id in filter(readings.is_ready, quoted_ids(markup)):
            readings.readout(id)


def _decidable(key: str, text: str, readings: Readings) -> bool:
    if not text:
        return True
    comparison = Comparison.parsed(text)
    ready = all(map(readings.is_ready, comparison.ids))
    if ready:
        with under(key, joint=": "):
            comparison.holds(readings)
    return ready


def _check_question(question: Question, start: Readings, final: Readings) -> None:
    if not question.ask:
        raise InputError("is missing", "ask")
    if bool(question.answer) == bool(question.choices):
        raise InputError("needs either an answer or choices")
    _check_text("ask", question.ask, start)
    _check_text("hint", question.hint, start)
    if question.answer and final.is_ready(question.answer):
        with under("answer", joint=": "):
            value = final.value(question.answer)
            if isinstance(value, bool) or not isinstance(value, Real):
                raise InputError(f"{question.answer} is not one number in this step")
    decidable = True
    for number, option in enumerate(question.choices, 1):
        _check_text(f"choices.{number}.text", option.text, start)
        decidable &= _decidable(f"choices.{number}.when", option.when, final)
    if question.choices and decidable and (count := len(right_choices(question, final))) != 1:
        raise InputError(f"exactly one must be right, not {count}", "choices")


def _check_claim(claim: Claim, start: Readings, final: Readings) -> None:
    for key in ("says", "holds"):
        if not getattr(claim, key):
            raise InputError("is missing", key)
    _check_text("says", claim.says, start)
    _check_text("corrected", claim.corrected, final)
    for key in ("given", "holds"):
        for number, text in enumerate(getattr(claim, key), 1):
            _decidable(f"{key}.{number}", text, start)
