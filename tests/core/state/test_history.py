from core.state.history import UNDO_LIMIT, History


def after(*gestures):
    history = History(0)
    for gesture in gestures:
        for value in gesture:
            history.preview(value)
        history.commit()
    return history


def test_a_gesture_is_one_step_and_one_that_changes_nothing_is_none():
    history = after([1, 2, 3], [4, 3])
    history.undo()
    assert (history.current, history.can_undo) == (0, False)
    history.redo()
    assert (history.current, history.can_redo) == (3, False)


def test_an_abandoned_gesture_leaves_no_trace():
    history = after([1])
    history.preview(2)
    history.abandon()
    history.undo()
    history.redo()
    assert (history.current, history.can_redo) == (1, False)


def test_undoing_everything_reaches_the_first_value_past_the_limit():
    history = after(*([number] for number in range(1, UNDO_LIMIT + 50)))
    for _ in range(UNDO_LIMIT):
        history.undo()
    assert (history.current, history.can_undo) == (0, False)
