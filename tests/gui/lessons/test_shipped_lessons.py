"""What holds for every lesson that ships."""

import math
import re

import pytest

from core.files import scene_file
from core.files.examples import lesson_paths
from core.lessons.explain import marked
from core.lessons.lesson import Place, Stage, Verdict, masks, unmasked, verdict
from core.lessons.script import Script
from core.numbers import format_entry
from core.progress import unwatched
from core.readings import Readings
from gui.lessons.handout import prepare_lesson
from gui.panels import prepared_sheet, view_of
from gui.plot.shapes import Text
from support.pictures import PAGES, blemishes, forbidden_text, texts_in

each_lesson = pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)


def scripts_in(path):
    document = scene_file.load(path)
    prepare_lesson(document, unwatched)
    return document.lesson, [Script(document.lesson, index) for index in range(len(document.steps))]


def test_there_are_seven_of_10_to_16_steps():
    assert [10 <= len(scene_file.load(path).steps) <= 16 for path in lesson_paths()] == [True] * 7


@each_lesson
@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_plays_forwards_and_backwards_by_clicker_and_is_legible(user, path, size):
    user.open(path)
    user.present(size)
    session, seen, faults = user.window.session, [], []
    for place in session.lesson.places():
        assert session.place == place
        if session.sweeping:
            session.finish_sweep()
            user.wait()
        seen.append(user.scene)
        page, sheets = user.stage.text.page, [user.stage.panels[name].canvas.sheet for name in user.stage.shown]
        found = [fault for sheet in sheets for fault in forbidden_text(sheet) + blemishes(sheet)]
        found += re.findall(r"\{[a-z]+\.[a-z_.]+|\$|\*\*|\bnan\b| [–…] ?[.,]", page.words)
        shapes = [*page.shapes, *(shape for sheet in sheets for layer in sheet.layers for shape in layer.shapes)]
        found += [f"{s.text!r} is small" for s in shapes if isinstance(s, Text) and s.font.size < 0.03 * size[1]][:1]
        faults += [f"step {place.step + 1} {place.stage.name}: {fault}" for fault in found]
        user.keys("PgDown")
    for scene in reversed(seen):
        assert user.scene == scene
        user.keys("PgUp")
    assert session.place == Place()
    assert not user.window.files.modified
    assert not faults, "\n".join(faults)


@each_lesson
def test_answers_and_counterexamples_agree_with_core(path):
    for script in scripts_in(path)[1]:
        step, question = script.step, script.step.question
        if question and question.answer:
            right = script.final.value(question.answer)
            assert marked(script.final, question.answer, format_entry(right), question.tolerance)[0], step.title
            wrong = 7.7 if math.isinf(right) else 1.5 * right + 0.37
            assert not marked(script.final, question.answer, format_entry(wrong), question.tolerance)[0], step.title
        elif question:
            assert len(script.right_choices()) == 1, step.title
        if step.claim:
            start, broken = (Readings(unmasked(script.scenes[s])) for s in (Stage.START, Stage.COUNTEREXAMPLE))
            assert verdict(step.claim, start) is not Verdict.BROKEN, step.title
            assert verdict(step.claim, broken) is Verdict.BROKEN, step.title
            assert step.claim.corrected


@each_lesson
def test_controls_and_masks_name_real_things_and_no_masked_number_shows(path):
    lesson, scripts = scripts_in(path)
    for index, script in enumerate(scripts):
        panels, scene, step = lesson.panels(index), script.start.scene, script.step
        known = {f"{name}.{spec.key}" for name in panels for spec in view_of(name).controls}
        assert set(step.controls) <= known, step.title
        bare = Readings(unmasked(scene))
        for page in PAGES.values():
            shown = [text for name in panels for text in texts_in(prepared_sheet(name, scene, *page))]
            shown += [part.readings.fill(part.markup) for part in script.passages(Stage.START)]
            numbers = {id: bare.text(id) for name in panels for id in bare.numbers(name)}
            in_the_open = {text for id, text in numbers.items() if not script.start.hides(id)}
            # A round number may be a tick, or an input, by chance.
            secrets = {text for text in numbers.values() if re.search(r"\.\d\d[1-9]", text)} - in_the_open
            assert not secrets & set(re.findall(r"−?[\d.]*\d", " ".join(shown))), step.title
        asked = {
            sheet.readings.full_id(id)
            for name in panels
            for each in (bare.scene, script.final.scene)
            for sheet in [prepared_sheet(name, each, *PAGES["laptop"])]
            for id in (*sheet.readings.asked, *sheet.readings.readouts(name))
        }
        for mask in masks(step):
            assert any(f"{id}.".startswith(f"{mask}.") or mask.startswith(f"{id}.") for id in asked), mask
