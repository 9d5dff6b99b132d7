import csv
import io

import pytest
from openpyxl import Workbook

from engine.commands.identify.batch import classify_file
from engine.errors import Refusal

NOTES = 'name,Tasting Notes\nA,"grassy, gooseberry"\nB,call me tomorrow\nC,\nD,"a Barolo, tarry"\n'


@pytest.fixture
def classify(tmp_path):
    def run(kind, table, column=None, colour=None, progress=lambda rows: None):
        file, out = tmp_path / "table.csv", io.StringIO()
        file.write_bytes(table if isinstance(table, bytes) else table.encode())
        summary = classify_file(kind, file, out, column, colour, progress)
        return list(csv.DictReader(io.StringIO(out.getvalue()))), summary

    return run


def test_each_row_gets_a_label_or_a_reason(classify):
    rows, summary = classify("wine", NOTES)
    assert [(row["name"], row["predicted"]) for row in rows] == [
        ("A", "Sauvignon Blanc"),
        ("B", ""),
        ("C", ""),
        ("D", "Nebbiolo"),
    ]
    assert [row["problem"] for row in rows] == [
        "",
        "That does not describe a wine.",
        "It has no note or scores.",
        "",
    ]
    assert [failure.row for failure in summary.skipped] == [3, 4]
    assert "2 of 4 rows" in summary.text


def test_a_file_and_a_command_agree(classify, ask):
    (row,), _ = classify("beer", "review,ABV\ncoffee and choclate,9\n")
    top = ask("/beer coffee and choclate 9%").candidates[0]
    assert (row["predicted"], float(row["probability"])) == (
        top.label,
        pytest.approx(top.probability, abs=0.002),
    )


def test_other_separators_titles_and_workbooks_give_the_same_rows(classify):
    table = list(csv.reader(io.StringIO(NOTES)))
    workbook, saved = Workbook(), io.BytesIO()
    for cells in table:
        workbook.active.append(cells)
    workbook.save(saved)
    titled = "My cellar\n\n" + "\r\n".join("\t".join(cells) for cells in table)
    clean, _ = classify("wine", NOTES)
    assert classify("wine", saved.getvalue())[0] == clean
    assert classify("wine", titled.encode("utf-16"))[0] == clean


def test_a_bad_score_or_a_shifted_row_fails_alone(classify):
    rows, _ = classify("whisky", "smoky;briny\n9;8,5\n90;1\nlots;1\n1;2;3\n")
    assert [row["predicted"] for row in rows] == ["Scotland", "", "", ""]
    for row, reason in zip(rows[1:], ("0 to 10", "should be a number", "more cells"), strict=True):
        assert reason in row["problem"]


def test_quality_takes_its_colour_from_a_column_or_the_option(classify):
    table = "type,alcohol,pH\nRed,13,3.3\nwhite,17,3.2\norange,12,3.2\n"
    rows, _ = classify("quality", table)
    assert int(rows[0]["low"]) <= int(rows[0]["predicted"]) <= int(rows[0]["high"])
    assert "outside the range" in rows[1]["warning"]
    assert "colour" in rows[2]["problem"]
    assert classify("quality", "alcohol,pH\n13,3.3\n", colour="red")[0][0]["expected"] == rows[0]["expected"]


def test_cells_stay_text_in_a_spreadsheet_and_a_terminal(classify):
    rows, _ = classify("wine", "name,note\n=1+1,lime\n\x1b@x,li\x1bme\n-1.5,lime\n")
    assert [row["name"] for row in rows] == ["'=1+1", "'@x", "-1.5"]
    assert rows[1]["note"] == "lime"


def test_a_long_file_keeps_its_order_and_reports_progress(classify):
    counts = []
    table = "id,note\n" + "".join(f"{row},{'Rioja' if row % 7 else 'hello'}\n" for row in range(9500))
    rows, summary = classify("wine", table, progress=counts.append)
    assert [(row["id"], row["predicted"]) for row in rows] == [
        (str(row), "Tempranillo" if row % 7 else "") for row in range(9500)
    ]
    assert 0 < counts[0] < counts[-1] == 9500
    assert "8,142 of 9,500" in summary.text


def test_a_lone_column_needs_no_known_name(classify):
    assert classify("wine", "blurb\nChablis\n")[0][0]["predicted"] == "Chardonnay"


@pytest.mark.parametrize(
    ("kind", "table", "options", "cause"),
    [
        ("gin", NOTES, {}, "wine, beer, whisky or quality"),
        ("wine", "a,b\nlime,oak\n", {}, "--column"),
        ("wine", "lime and oak\ncherry\n", {}, "first row"),
        ("wine", NOTES, {"column": "taste"}, "no column “taste”"),
        ("wine", "note\n", {}, "no rows"),
        ("wine", "note\nhello\n", {}, "0 of 1"),
        ("quality", "alcohol\n12\n", {}, "--colour"),
        ("quality", NOTES, {"colour": "red"}, "no lab figures"),
    ],
)
def test_a_table_that_cannot_be_used_is_refused_with_the_cause(classify, kind, table, options, cause):
    with pytest.raises(Refusal, match=cause):
        classify(kind, table, **options)
