"""A table as people save it reads as the clean one does."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.errors import InputError
from core.progress import Cancelled
from core.tables import reading, table
from core.tables.logs import log_from_text
from core.tables.points import points_from_text

CLEAN = {
    "log": "epoch,accuracy,loss,val_loss\n0,0.5,1.25,1.5\n1,0.75,0.625,\n2,0.875,0.375,0.75\n",
    "predictions": "id,label,cat,dog\n1,cat,0.75,0.25\n2,dog,0.5,0.5\n3,dog,0.125,0.875\n",
    "points": "x,y\n0.5,1.5\n1.5,2.25\n2.5,4.75\n",
}
SAVED = {
    "tabs": lambda text: text.replace(",", "\t"),
    "semicolons": lambda text: text.replace(",", ";"),
    "bars": lambda text: text.replace(",", "|"),
    "decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "quoted decimal commas": lambda text: re.sub(r"(\d+)\.(\d+)", r'"\1,\2"', text),
    "everything quoted": lambda text: re.sub(r"[^,\n]+", r'"\g<0>"', text),
    "padded": lambda text: text.replace(",", ",   "),
    "capitals": str.upper,
    "Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old Mac": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "empty rows": lambda text: "\n" + text.replace("\n", "\n\n"),
    "rows of separators": lambda text: text + ("," * text.split("\n")[0].count(",") + "\n") * 2,
    "a title": lambda text: "Résultats du modèle\n\n" + text,
    "a title with separators": lambda text: "Week 3" + "," * text.split("\n")[0].count(",") + "\n" + text,
    "a comment": lambda text: "# written by train.py\n" + text,
    "trailing separators": lambda text: text.replace("\n", ",\n"),
}


@pytest.mark.parametrize("kind", CLEAN)
@pytest.mark.parametrize("way", SAVED)
def test_however_it_is_saved(report, kind, way):
    clean, saved = report(CLEAN[kind], "clean.csv", kind), report(SAVED[way](CLEAN[kind]), kind=kind)
    assert repr({**saved, "notice": ""}) == repr({**clean, "notice": ""})


@pytest.mark.parametrize("empty", ["   ", " , , "])
@pytest.mark.parametrize(
    "lines", [("label,cat,dog", "cat,0.75,0.25", "dog,0.5,0.5"), ("label,logits,id", '0,"[2, 1]",1', '1,"[0, 3]",2')]
)
def test_a_row_of_spaces_is_an_empty_row(report, lines, empty):
    spaced = report("\n".join((*lines[:2], empty, lines[2])), kind="predictions")
    assert spaced == report("\n".join(lines), "clean.csv", "predictions")


def test_a_path_is_never_a_pattern(report, write):
    write("loss\n9\n9\n", "run1.csv")
    assert report("loss\n3\n2\n", "run[1].csv")["series"]["loss"]["last"] == 2


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("", "a.csv", "is empty"),
        ("epoch,loss\n", "a.csv", "no rows of data"),
        ("loss\n1\n".encode("utf-16"), "a.csv", "not UTF-8"),
        ("epoch,loss\n" + "1,2\n" * 5 + "1,2,3,4\n" + "1,2\n" * 5, "a.csv", "row 6"),
        ("PK", "a.xlsx", "save its table as CSV"),
        ("height,weight,age\n1.7,70,30\n1.6,50,20\n", "a.csv", "pass --as"),
    ],
)
def test_what_cannot_be_read_names_the_cause(report, content, name, cause):
    with pytest.raises(InputError, match=cause):
        report(content, name)


def test_limits_are_above_ten_million_values_and_hold(report):
    assert min(table.MOST_ROWS, table.MOST_CELLS) > 10_000_000
    with pytest.raises(InputError, match="5,000 columns"):
        report(",".join(f"loss{n}" for n in range(5001)) + "\n" + ",".join(["1"] * 5001) + "\n")


def test_too_many_bytes_are_refused_unread(write):
    with (path := write("")).open("wb") as file:
        file.truncate(table.MOST_BYTES + 1)
    with pytest.raises(InputError, match="larger than the limit"):
        reading.read_table(path)


def test_reading_reports_progress_and_can_be_cancelled(write):
    path, seen = write("step,loss\n" + "1,2\n" * 1000), []

    def cancel(_):
        raise Cancelled

    with pytest.raises(Cancelled):
        reading.read_table(path, cancel)
    assert reading.read_table(path, seen.append)[0].length == 1000
    assert seen == sorted(seen) and 0.9 <= seen[-1] <= 1


@pytest.mark.parametrize("text", ["1,2\n3,4", "1\t2\n3\t4", "x y\n1 2\n3 4", "[[1, 2], [3, 4]]", "y;x\n2,0;1\n4;3"])
def test_pasted_points(text):
    assert [column.tolist() for column in points_from_text(text)] == [[1, 3], [2, 4]]


NAMES = ["epoch", "step", "loss", "x", "y", "label", "y_pred", "prob", "cat", "dog", "id", "logit_0", "run", "Value"]
CELLS = ["", " ", "0", "1", "2", "0.5", "0,5", "-1", "1e400", "nan", "inf", "NA", "cat", "dog", '"', "[1, 2]", "50%"]
TABLES = st.builds(
    lambda header, rows, gap: "\n".join(gap.join(row[: len(header) or None]) for row in (header, *rows)),
    st.lists(st.sampled_from(NAMES), max_size=4),
    st.lists(st.lists(st.sampled_from(CELLS), min_size=2, max_size=4), max_size=5),
    st.sampled_from(",;\t |"),
)
JSON = st.text('[]{}",: 1.e-\nlosNa', max_size=30)


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(text=TABLES | JSON | st.text(max_size=30), kind=st.sampled_from(["", "log", "predictions", "points"]))
def test_any_text_gives_a_result_or_a_message(report, text, kind):
    for read in (lambda text: report(text, f"{hash(text)}.csv", as_=kind), log_from_text, points_from_text):
        try:
            assert read(text)
        except InputError as error:
            assert len(str(error)) > 5
