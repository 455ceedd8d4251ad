"""What a step of a lesson holds."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from core.errors import InputError, quoted
from core.lessons.comparison import ComparisonText
from core.markup import pieces
from core.panels import PANELS
from core.state.kinds import Choice, Flag, ListOf, Number, Table, Text
from core.state.params import Kind, Patch, Relocate, State, param
from core.state.scene import relocated

MOST_STEPS = 500
MOST_CHOICES = 6


class Changes(Kind):
    """A patch, as one table for each table of the scene. It is checked against the scene that it applies to."""

    def read(self, raw: Any) -> Patch:
        if not isinstance(raw, Mapping):
            raise InputError(f"{quoted(raw)} is not a table of changes, such as {{ losses.error = 3 }}")
        return raw

    def relocated(self, raw: Any, move: Relocate) -> Any:
        return relocated(raw, move) if isinstance(raw, Mapping) else raw

    def describe(self) -> str:
        return "scene keys"


def _prose(label: str, help: str) -> Text:
    return Text(label, help, limit=4000, lines=True)


def _ids(label: str, help: str) -> ListOf:
    return ListOf(label, Text("Id"), help, length=(0, 200))


def _comparisons(label: str, help: str) -> ListOf:
    return ListOf(label, ComparisonText("Comparison"), help, length=(0, 20))


@dataclass(frozen=True, eq=False, repr=False)
class Sweep(State):
    key: str = param("", Text("Parameter", "The number to animate, from the step's own value."))
    to: float = param(0.0, Number("To", "Where it ends.", valid=(-1e300, 1e300)))
    seconds: float = param(4.0, Number("Seconds", "How long it takes.", valid=(0.1, 120)))


@dataclass(frozen=True, eq=False, repr=False)
class Option(State):
    text: str = param("", Text("Text", limit=300))
    when: str = param("", ComparisonText("Right when", "This option is the answer if the comparison holds."))
    right: bool = param(False, Flag("Right", "For an answer that no readout decides."))


@dataclass(frozen=True, eq=False, repr=False)
class Question(State):
    ask: str = param("", _prose("Question", "What is asked."))
    answer: str = param("", Text("Answer", "The readout that answers it. It is masked until the reveal."))
    tolerance: float = param(0.02, Number("Tolerance", "The relative error allowed.", valid=(0, 1)))
    choices: tuple[Option, ...] = param(
        (), ListOf("Choices", Table("Choice", Option), "In place of `answer`.", length=(0, MOST_CHOICES))
    )
    hint: str = param("", _prose("Hint", "Offered to a student."))


@dataclass(frozen=True, eq=False, repr=False)
class Claim(State):
    says: str = param("", _prose("Claim", "The plausible statement."))
    given: tuple[str, ...] = param((), _comparisons("Given", "The claim applies where all of these hold."))
    holds: tuple[str, ...] = param((), _comparisons("Holds if", "It stands where all of these hold."))
    counterexample: Patch | None = param(None, Changes("Counterexample", "Changes to the step that break it."))
    corrected: str = param("", _prose("Corrected", "What is true."))


@dataclass(frozen=True, eq=False, repr=False)
class Step(State):
    title: str = param("", Text("Title"))
    text: str = param("", _prose("Text", "One idea, and one thing to do."))
    explanation: str = param("", _prose("Explanation", "Shown at the reveal."))
    notes: str = param("", _prose("Notes", "For the lecturer alone."))
    panels: tuple[str, ...] = param(
        (),
        ListOf(
            "Panels",
            Choice("Panel", {name: panel.title for name, panel in PANELS.items()}),
            "Shown side by side. If absent, those that the step changes, or else the lesson's first.",
            length=(0, 3),
        ),
    )
    controls: tuple[str, ...] = param((), _ids("Controls", "The controls to show, by key."))
    hide: tuple[str, ...] = param((), _ids("Hide", "Curves and numbers that are masked until the reveal."))
    then: Patch | None = param(None, Changes("Then", "Changes that come with the reveal."))
    sweep: Sweep | None = param(None, Table("Sweep", Sweep, "An animation."))
    question: Question | None = param(None, Table("Question", Question))
    claim: Claim | None = param(None, Table("Claim", Claim))
    patch: Patch | None = param(None, Changes("Changes", "Written as scene keys directly in the step."))
    source: str = param("", Text("Source", limit=10**9, lines=True))
    """The step's own part of the file, so that its comments move with it."""

    def __hash__(self) -> int:
        return hash((self.title, self.text))  # its patches are dictionaries

    @property
    def plain_title(self) -> str:
        """For lists and menus, which cannot typeset."""
        return "".join({"bold": "", "field": "…"}.get(kind, text) for kind, text in pieces(self.title))
