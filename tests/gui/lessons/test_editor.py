import pytest
from PySide6.QtTest import QTest

from core.files import scene_file
from core.lessons.lesson import Place, Stage


def write(user, key, text):
    box = user.control(f"editor.{key}")
    box.setFocus()
    box.selectAll()
    user.keys("Delete")
    for number, line in enumerate(text.split("\n")):
        if number:
            user.keys("Return")
        QTest.keyClicks(box, line)
    user.wait()


def titles(user):
    return [step.title for step in user.window.session.lesson.steps]


@pytest.fixture
def author(open_window, lesson_file):
    user = open_window((1600, 1000))
    user.open(lesson_file)
    user.keys("Ctrl+E")
    return user


def test_a_lesson_is_made_without_code(open_window, save_as):
    user = open_window((1600, 1000))
    user.drag("losses.error", x=-3)
    user.choose("File", "Figure", "Hide", "Huber")
    user.keys("Ctrl+K")
    write(user, "title", "Far out")
    write(user, "text", "An error of {losses.error}.")
    write(user, "question.ask", "What does it cost?")
    write(user, "question.answer", "losses.huber")
    user.drag("losses.error", x=3.5)
    user.keys("Ctrl+K")
    write(user, "question.ask", "Which?")
    write(user, "question.choices", "This\n* That")
    write(user, "claim.says", "Squared is larger")
    write(user, "claim.holds", "losses.squared > losses.absolute")
    user.drag("losses.error", x=1)
    user.press("editor.counterexample")
    write(user, "sweep.key", "losses.delta")
    write(user, "sweep.to", "2")
    path = save_as("mine.toml")
    user.keys("Ctrl+S")

    lesson = scene_file.load(path).lesson
    first, second = lesson.steps
    assert (first.title, first.hide, first.question.answer) == ("Far out", ("losses.huber",), "losses.huber")
    assert "losses.error" in first.controls
    assert [option.right for option in second.question.choices] == [False, True]
    errors = [lesson.scene_at(place)["losses"].error for place in (Place(0), Place(1), Place(1, Stage.COUNTEREXAMPLE))]
    assert errors == [-3, 3.5, 1]
    assert lesson.final_scene(1)["losses"].delta == 2
    assert not user.window.files.modified


def test_steps_move_with_their_comments(author, lesson_file):
    author.press("editor.down")
    author.press("editor.duplicate")
    write(author, "title", "Again")
    author.window.session.go(Place(4))
    author.press("editor.delete")
    author.keys("Ctrl+S")
    text = lesson_file.read_text("utf-8")
    assert titles(author) == ["Which is larger?", "A confident mistake", "Again", "A claim on trial"]
    assert '# Above the second step\n[[step]]\ntitle = "Which is larger?"' in text
    assert '# Above the first step\n[[step]]\ntitle = "Again"' in text
    assert "# About this lesson" in text
    assert "# beside a key" in text


def test_an_edit_can_be_undone(author):
    before = titles(author)
    author.press("editor.delete")
    assert author.window.files.modified
    author.press("editor.undo")
    assert titles(author) == before
    assert not author.window.files.modified


def test_a_mistake_is_named_and_what_was_typed_waits(author):
    write(author, "text", "It is {losses.bcee}.")
    assert "did you mean bce?" in author.control("editor.text.fault").text()
    author.window.session.go(Place(1))
    author.window.session.go(Place(0))
    assert author.control("editor.text").toPlainText() == "It is {losses.bcee}."


def test_typing_leaves_the_scene_being_set_up(author):
    author.drag("losses.probability", x=0.5)
    write(author, "title", "Even odds")
    assert author.scene["losses"].probability == 0.5
    author.press("editor.take")
    assert author.window.session.lesson.scene_at(Place())["losses"].probability == 0.5


def test_an_unsaved_lesson_outlives_its_window(author, open_window):
    write(author, "title", "Not saved")
    author.window.close()
    again = open_window()
    again.window.files.recover(again.window.files.recovery.left_behind()[0])
    assert titles(again)[0] == "Not saved"


def test_a_new_scene_has_no_step_to_move(user, lesson_file):
    user.open(lesson_file)
    user.window.session.go(Place(1))
    user.keys("Ctrl+N", "Ctrl+E")
    assert not user.control("editor.up").isEnabled()
