"""The softmax editor's controls."""

from core.numbers import parse_numbers
from core.panels.softmax import edits, typed
from core.panels.softmax.stages import stages_of
from core.panels.softmax.state import CLASS_COUNTS, MOST_STEPS, PARTS, Softmax
from core.state.kinds import Flag
from core.state.params import Patch
from gui.controls import Button, Control, Field, Play

_MOST_TYPED = 100
"""A longer vector is no use in a line of text. It can still be pasted onto the picture."""


def _stages(state: Softmax) -> bool:
    return state.view == "stages"


def _bits(state: Softmax) -> bool:
    return state.view == "bits"


def _few(state: Softmax) -> bool:
    return state.count <= _MOST_TYPED


def _choose_view(state: Softmax, view: str) -> Patch:
    return {"softmax.view": view} | ({"display.unit": "bits"} if view == "bits" else {})


def _part(part: str) -> Control:
    return Control(
        f"show_{part}",
        kind=Flag(PARTS[part], "Draw this part of the picture."),
        get=lambda state: part in state.show,
        put=lambda state, on: {"softmax.show": [p for p in PARTS if (on if p == part else p in state.show)]},
        when=_stages,
        folded=True,
    )


CONTROLS = (
    Control("view", put=_choose_view),
    Control("temperature", put=lambda state, value: edits.from_here(state, temperature=value), when=_stages),
    Button(
        "step",
        "Step",
        edits.step,
        "Take one step of gradient descent on the logits.",
        lambda state: state.steps < MOST_STEPS,
        when=_stages,
    ),
    Play(
        "play",
        "Play",
        edits.step,
        12,
        "Keep taking steps of gradient descent.",
        rewind=lambda _: {"softmax.steps": 0},
        when=_stages,
    ),
    Field(
        "logits",
        "Logits",
        lambda state: typed.vector_text(stages_of(state).logits),
        lambda state, text: {"softmax.logits": parse_numbers(text)},
        "Type or paste 2 to 1,000 numbers. -inf masks a class.",
        when=lambda state: _stages(state) and _few(state),
    ),
    Button("swap", "Swap", edits.swap, "Exchange the target and the prediction.", when=_bits),
    Play(
        "send",
        "Send",
        edits.send,
        20,
        "Send symbols drawn from the target.",
        rewind=lambda _: {"softmax.symbols": 0},
        when=_bits,
    ),
    Control("symbols", when=_bits),
    Control("seed", when=_bits, folded=True),
    Control("shift", when=_stages, folded=True),
    Control("learning_rate", when=_stages, folded=True),
    Control("steps", when=_stages, folded=True),
    Field(
        "probabilities",
        "Probabilities",
        lambda state: typed.vector_text(stages_of(state).probabilities),
        typed.typed_probabilities,
        "Type or paste numbers that sum to 1. The temperature goes back to 1.",
        when=_few,
        folded=True,
    ),
    Field(
        "target",
        "Target",
        typed.target_text,
        typed.typed_target,
        "A class's name, or numbers that sum to 1.",
        when=lambda state: _few(state) or isinstance(state.target, str),
        folded=True,
        shows=("shares",),
    ),
    Field("classes", "Classes", typed.names_text, typed.typed_names, "Their names.", when=_few, folded=True),
    Button("add", "Add class", edits.add_class, enabled=lambda state: state.count < CLASS_COUNTS[1], folded=True),
    Button(
        "remove",
        "Remove last",
        lambda state: edits.remove_class(state, state.count - 1),
        "A right click on any class's name removes that one.",
        lambda state: state.count > CLASS_COUNTS[0],
        folded=True,
    ),
    Button("sort", "Sort", edits.sort_classes, "Put the likeliest class first.", folded=True),
    *map(_part, ("gradient", "exponentials", "loss")),
)
