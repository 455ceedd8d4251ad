import pytest

from core.errors import InputError
from core.panels.likelihood.text import has_tosses, parse_measurements, parse_tosses


@pytest.mark.parametrize(
    "text",
    [
        "HTTH", "h t t h", "1 0 0 1", "1001", "1,0,0,1", "1;0;0;1", "H\tT\tT\tH", "Heads, tails, TAILS, head",
        "['H', 'T', 'T', 'H']", "array([1., 0., 0., 1.], dtype=float32)", "1.00 0.00 0.00 1.00", "1,0\n0,0\n0,0\n1,0\n",
        "TRUE\r\nFALSE\r\n\r\nFALSE\r\nTRUE\r\n", "Toss 2\nH\nT\nT\nH", '"heads?"\n1\n0\n0\n1', "HT\nTH",
    ],
)  # fmt: skip
def test_tosses_as_people_write_them(text):
    assert has_tosses(text, as_digits=True)
    assert parse_tosses(text) == [1, 0, 0, 1]


@pytest.mark.parametrize(
    ("text", "word"), [("HTXH", "HTXH"), ("1 0 2", "2"), ("HTXH\nHTTH\nHHHH", "HTXH"), ("Toss\nH\nedge\nT", "edge")]
)
def test_a_stray_word_is_named_and_never_skipped(text, word):
    with pytest.raises(InputError, match=word):
        parse_tosses(text)


@pytest.mark.parametrize(
    "text",
    [
        "1.5 -2 30", "1.5, −2, 3e1", "1,5; -2; 30", "1,5\n-2\n\n30\n",
        "height (cm)\r\n1.5\r\n-2\r\n30", "t\n1.5\n-2\n30",
        "tensor([ 1.5, -2.0,\n 30.0])",
    ],
)  # fmt: skip
def test_measurements_as_people_write_them(text):
    assert not has_tosses(text, as_digits=True)
    assert parse_measurements(text) == [1.5, -2, 30]


@pytest.mark.parametrize("text", ["0\t158\n1\t163\n2\t171", "0,1.58\n1,1.63\n2,1.71"])
def test_a_table_is_not_run_together(text):
    with pytest.raises(InputError, match="2 columns"):
        parse_measurements(text)


def test_zeros_and_ones_stay_measurements_under_a_density():
    assert not has_tosses("1 0 0 1", as_digits=False)
    assert has_tosses("HTTH", as_digits=False)
