"""Random scenes, made from the parameters' own declarations."""

from contextlib import suppress
from pathlib import Path

from hypothesis import strategies as st

from core.errors import InputError
from core.files.examples import examples
from core.panels import PANELS
from core.state.kinds import Choice, FilePath, Flag, ListOf, Number, Numbers, Table, Text
from core.state.scene import DEFAULT_SCENE, TABLES, apply

AWKWARD_NAMES = ["<b>x</b>", "p<q", "a&b", "{0}", r"$\frac$", "=1+1", "猫"]


def values_of(kind):
    if isinstance(kind, Number):
        return st.integers(*map(int, kind.valid)) if kind.whole else st.floats(*kind.valid)
    if isinstance(kind, Numbers):
        cells = st.floats(*kind.valid)
        entries = st.lists(cells, min_size=2, max_size=2) if kind.columns else cells
        return st.lists(entries, min_size=kind.length[0], max_size=min(kind.length[1], 5))
    if isinstance(kind, Choice):
        return st.sampled_from(list(kind.options))
    if isinstance(kind, Flag):
        return st.booleans()
    if isinstance(kind, FilePath):
        return st.sampled_from([str(Path(name).absolute()) for name in ("/data/run [1].csv", "/données/猫.wav")])
    if isinstance(kind, Text):
        return st.sampled_from([*AWKWARD_NAMES, '"""', "'''", "\\", "[[step]]", "\n[[step]]\n"]) | st.text(max_size=8)
    if isinstance(kind, ListOf):
        return st.lists(values_of(kind.item), min_size=kind.length[0], max_size=min(kind.length[1], 4))
    if isinstance(kind, Table):
        return st.fixed_dictionaries({}, optional={key: values_of(each) for key, each in kind.table.kinds().items()})
    return st.sampled_from([{name: {}} for name in PANELS])


KINDS = {f"{name}.{key}": kind for name, table in TABLES.items() for key, kind in table.kinds().items()}
STARTS = [DEFAULT_SCENE, *(example.scene for name in PANELS for example in examples(name))]


@st.composite
def scenes(draw):
    """An example, after those of some random changes that it accepts."""
    scene = STARTS[draw(st.integers(0, len(STARTS) - 1))]
    for key in draw(st.lists(st.sampled_from(list(KINDS)), min_size=5, max_size=30)):
        with suppress(InputError):
            scene = apply(scene, {key: draw(values_of(KINDS[key]))})
    return scene
