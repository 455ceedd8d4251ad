import subprocess

import pytest

from core.files import scene_file


def poppler(*command):
    return subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout


@pytest.fixture
def teacher(user, lesson_file):
    user.open(lesson_file)
    return user


@pytest.mark.parametrize(("entry", "answers"), [("Export handout…", False), ("Export handout with", True)])
def test_only_the_handout_with_answers_has_them_and_neither_has_notes(teacher, save_as, entry, answers):
    path = save_as("handout.pdf")
    teacher.choose("Lesson", entry)
    teacher.wait(path.exists)
    text = poppler("pdftotext", path, "-")
    assert "What is the loss?" in text
    assert ("2.303" in text, "With the ½" in text) == (answers, answers)
    assert "PRIVATE" not in text
    assert len(poppler("pdfimages", "-list", path).splitlines()) == 2, "only the header: the figures are vectors"


def test_the_student_copy_has_every_step_but_no_notes_or_comments(teacher, save_as, lesson_file):
    path = save_as("student.toml")
    teacher.choose("Lesson", "Export student copy")
    text, original = path.read_text("utf-8"), scene_file.load(lesson_file)
    assert "PRIVATE" not in text
    assert "#" not in text
    copy = scene_file.load(path)
    assert [step.text for step in copy.steps] == [step.text for step in original.steps]
    assert [copy.lesson.final_scene(n) for n in range(4)] == [original.lesson.final_scene(n) for n in range(4)]


def test_the_student_copy_cannot_replace_its_lesson(teacher, save_as, lesson_file):
    save_as(lesson_file.name)
    teacher.choose("Lesson", "Export student copy")
    assert "PRIVATE" in lesson_file.read_text("utf-8")
    assert "Choose another name" in teacher.message
