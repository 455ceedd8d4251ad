import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import InputError
from core.numbers import format_entry, format_number, format_quantity, parse_number, parse_numbers


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("6", 6), ("0,5", 0.5), ("1/3", 1 / 3), ("1e-6", 1e-6), ("44.1k", 44_100), ("44,1 kHz", 44_100), ("25%", 0.25),
        ("−2", -2), ("-inf", -math.inf), ("1.5×10⁻⁷", 1.5e-7), ("44 100", 44_100),
    ],
)  # fmt: skip
def test_numbers_as_people_type_them(text, value):
    assert parse_number(text, "Hz") == value


@pytest.mark.parametrize(
    ("text", "cause"), [("44,100", "ambiguous"), ("1/0", "divides by zero"), ("nan", "not a number"), ("", "not a")]
)
def test_what_is_no_number_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_number(text)


@pytest.mark.parametrize("text", ["0.5, 2", "0,5 2", "0,5;2", "tensor([0.5000, 2.0000])", "0.5\n2\n", "[0.5 2. ]"])
def test_lists_as_people_paste_them(text):
    assert parse_numbers(text) == [0.5, 2]


@settings(max_examples=500)
@given(st.text("0123456789.,/eE-+kM%∞inf ×⁻⁷[]_", max_size=10) | st.text(max_size=10))
def test_any_typing_gives_numbers_or_a_message(text):
    for parse in (lambda text: [parse_number(text, "Hz")], parse_numbers):
        try:
            assert not any(map(math.isnan, parse(text)))
        except InputError as error:
            assert str(error)


@pytest.mark.parametrize(
    ("value", "text"),
    [(-0.0, "0"), (math.inf, "∞"), (0.7, "0.7"), (0.0201, "0.020"), (-4.2e-18, "−4.2×10⁻¹⁸"), (44_100, "44100")],
)
def test_numbers_as_they_are_shown(value, text):
    assert format_number(value) == text


def test_units_take_a_prefix():
    assert format_quantity(22_050, "Hz") == "22.05\N{NO-BREAK SPACE}kHz"


@given(st.floats(-1e300, 1e300, allow_subnormal=False))
def test_what_is_shown_can_be_typed_back(value):
    assert parse_number(format_number(value)) == pytest.approx(value, rel=0.05, abs=0)
    assert parse_number(format_entry(value)) == pytest.approx(value, rel=1e-5, abs=0)
