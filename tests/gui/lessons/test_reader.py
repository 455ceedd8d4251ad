import pytest
from PySide6.QtWidgets import QWidget

from core.files.examples import lesson_paths
from core.lessons.lesson import Place, Stage
from core.panels import PANELS


@pytest.fixture
def student(user, lesson_file):
    user.open(lesson_file)
    return user


def in_sight(user):
    return [name for name, dock in user.window.docks.items() if dock.in_sight]


def test_a_wrong_number_is_traced_to_its_slip_and_a_right_one_reveals(student):
    student.type("lesson.answer", "3.32")
    assert "bits" in student.control("lesson.feedback").text()
    student.type("lesson.answer", "9")
    assert "None of the usual slips" in student.control("lesson.feedback").text()
    student.type("lesson.answer", "two")
    assert "not a number" in student.control("lesson.feedback").text()
    assert "2.303" not in student.control("lesson.text").page.words
    student.type("lesson.answer", "2,3")
    assert student.control("lesson.feedback").text() == "Right."
    assert "It costs 2.303" in student.control("lesson.text").page.words


def test_the_hint_waits_until_it_is_asked_for(student):
    assert not student.window.findChild(QWidget, "lesson.hint_text").isVisible()
    student.press("lesson.hint")
    assert "natural log" in student.control("lesson.hint_text").page.words


def test_a_choice_is_marked_by_the_readouts(student):
    student.keys("PgDown", "PgDown")
    student.press("lesson.choice.1")
    assert student.window.session.place == Place(1)
    student.press("lesson.choice.2")
    assert student.window.session.place == Place(1, Stage.REVEAL)


def test_only_the_steps_panels_show_and_the_layout_comes_back(open_window, lesson_file):
    user = open_window((1900, 1000))
    before = in_sight(user)
    user.open(lesson_file)
    assert in_sight(user) == ["losses"]
    user.window.session.go(Place(3))
    user.wait()
    assert in_sight(user) == ["softmax"]
    user.press("lesson.close")
    assert in_sight(user) == before
    assert not user.window.teaching.reader.isVisible()
    assert not any(user.window.docks[name].isHidden() for name in PANELS)


def test_it_resumes_where_it_was_left(student, open_window, lesson_file):
    for _ in range(4):
        student.press("lesson.next")
    student.window.close()
    again = open_window()
    again.open(lesson_file)
    assert again.window.session.place == Place(2)


def test_the_first_launch_and_help_point_to_the_lessons(user):
    assert "Lessons" in user.message
    user.choose("Help", "Lessons", "1")
    assert user.window.files.path == lesson_paths()[0]
    assert user.control("lesson.text").page.words


def test_a_title_too_long_for_the_dock_ends_in_an_ellipsis(user, tmp_path):
    (path := tmp_path / "long.toml").write_text(f'title = "<b>{"Long " * 20}"\n[[step]]\ntitle = "One"\n')
    user.open(path)
    shown = user.window.teaching.reader.title.shown
    assert shown.startswith("<b>Long")
    assert shown.endswith("…")
