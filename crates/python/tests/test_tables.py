"""Frames, workbooks and public data, as an analyst has them."""

import datetime
import pickle
import re
import zipfile

import hornpac
import numpy
import openpyxl
import pandas
import polars
import pyarrow
import pytest
import xlsxwriter
from mlxtend.frequent_patterns import apriori, association_rules
from sklearn import datasets

COLUMNS = {
    "mass": [None if row == 3 else 0.1 * row for row in range(20)],
    "kind": [None if row == 5 else ["light", "heavy"][row > 9] for row in range(20)],
    "tame": [None if row == 7 else row > 13 for row in range(20)],
    "day": [datetime.datetime(2024, 3, 1 + row % 2) for row in range(20)],
    "mark": ["x" if row > 16 else None for row in range(20)],
}


def exact(table, **keywords):
    return [(str(rule), rule.support) for rule in hornpac.learn(table, exact=True, **keywords)]


def test_every_kind_of_frame_gives_the_rules_of_its_file():
    frame = pandas.DataFrame(COLUMNS)
    frame.to_csv("t.csv", index=False)
    expected = exact("t.csv", negated=True)
    assert ("mark -> mass>=1.35", 3) in exact("t.csv", min_support=0.1)
    records = [{key: COLUMNS[key][row] for key in COLUMNS} for row in range(20)]
    for table in [
        frame,
        frame.convert_dtypes(),
        frame.astype({"mass": "float32", "kind": "category"}),
        frame.to_records(index=False),
        polars.DataFrame(COLUMNS),
        pyarrow.table(COLUMNS),
        COLUMNS,
        records,
        [{key: value for key, value in row.items() if value is not None} for row in records],
    ]:
        assert exact(table, negated=True) == exact(hornpac.Table(table), negated=True) == expected


@pytest.mark.parametrize(
    "value",
    [
        "a,b",
        {1, 2},
        [{"tea", "jam"}, {"tea", "bun"}],
        ["ab", "cd"],
        {"a": 1},
        {"a": {0: 1, 1: 0}},
        iter([[1, 0]]),
        pandas.Series([1, 0]),
        polars.Series([1, 0]),
        polars.LazyFrame({"a": [1]}),
    ],
)
def test_any_other_container_is_refused(value):
    with pytest.raises(TypeError, match="expected a frame"):
        hornpac.Table(value)


def test_an_ordered_categorical_gives_what_its_strings_give():
    size = pandas.qcut(range(9), 3, labels=["low", "middle", "high"])
    frame = pandas.DataFrame({"size": size, "small": [True] * 3 + [False] * 6})
    assert exact(frame) == exact(frame.astype({"size": str}))
    assert ("size=low -> small", 3) in exact(frame)
    assert ("size>=high -> size>=middle", 3) in exact(frame, scale={"size": "order"})
    with pytest.raises(hornpac.OptionError, match="no ordered categorical"):
        exact(frame, scale={"small": "order"})


def test_a_part_of_some_rules_is_rules_again():
    frame = pandas.read_csv("data/members.csv")
    rules = hornpac.learn(frame, scale={"age": "bins:2"}, ignore="visits", min_support=0.25)
    for whole in [rules, pickle.loads(pickle.dumps(rules))]:
        part = whole.filter(lambda rule: "age<38" in (rule.conclusion or ()))[:1]
        assert isinstance(part, hornpac.Rules) and part.rules == [
            hornpac.Rule(("plan=junior",), ("age<38",))
        ]
        assert hornpac.check(frame, part).rules == 1 and "filtered" in str(part)
        new = pandas.DataFrame({"age": [9, 70, None], "plan": "junior"}, index=[30, 20, 10])
        for saved in ["r.txt", "r.json", "r.csv"]:
            part.write(saved)
            applied = hornpac.apply(saved, new)
            assert list(applied.to_frame().index) == [20] and applied.undecided == 1
    assert len(hornpac.apply(rules[:0], new).to_frame()) == 0


@pytest.mark.filterwarnings("ignore::hornpac.HornpacWarning")
@pytest.mark.parametrize(
    "load", [datasets.load_iris, datasets.load_wine, datasets.load_breast_cancer]
)
def test_measurements_give_rules_and_a_true_estimate(load):
    frame = load(as_frame=True).frame.sample(frac=1, random_state=1)
    assert len(hornpac.associations(frame, min_support=0.2)) > 10
    # All rules of all tumours would take too long for a test.
    old, new = frame[:110], frame[110:]
    rules = hornpac.learn(old, exact=True, form="canonical")
    estimate = int(re.search(r"About (\d+)% of new rows", " ".join(rules.summary))[1]) / 100
    applied = hornpac.apply(rules, new, top=0)
    assert abs(estimate - applied.breaking_rows / len(new)) <= 0.15


@pytest.mark.filterwarnings("ignore")
def test_mlxtend_agrees_on_the_rules_with_minimal_premises():
    cells = numpy.random.default_rng(0).random((60, 7)) < 0.55
    frame = pandas.DataFrame(cells, columns=list("abcdefg")).assign(always=True)
    frame["c"] = frame.a & frame.b | frame.d & frame.e & frame.f | frame.c & frame.g
    theirs = association_rules(apriori(frame, 0.05, use_colnames=True), min_threshold=0.7)
    theirs = {
        rule.antecedents: (round(60 * rule.support), pytest.approx(rule.confidence))
        for rule in theirs.itertuples()
        if rule.consequents == {"c"} and len(rule.antecedents) <= 3
    }
    minimal = {own: theirs[own] for own in theirs if not any(other < own for other in theirs)}
    ours = hornpac.associations(
        frame, conclusion="c", max_premise=3, min_support=0.05, min_confidence=0.7
    )
    assert {frozenset(rule.premise): (rule.support, rule.confidence) for rule in ours} == minimal
    assert len(minimal) > 2


@pytest.mark.parametrize("name", ["t.xlsx", "t.ods"])
def test_a_value_has_one_spelling_in_a_workbook_and_in_a_frame(name):
    start = datetime.datetime(2024, 3, 1)
    columns = {
        "at": [start, start + datetime.timedelta(hours=10, milliseconds=200)] * 2,
        "id": [1234567890123456, 1234567890123457] * 2,
        "share": [0.25, 0.1234567890123456] * 2,
    }
    pandas.DataFrame(columns).to_excel(name, index=False)
    assert exact(name) == exact(columns) and len(hornpac.read(name).variables) == 6


def test_times_and_durations_are_no_dates_and_no_fractions():
    book = openpyxl.Workbook()
    book.active.append(["start", "length"])
    for hours in [0, 8, 8]:
        book.active.append([datetime.time(hours), datetime.timedelta(hours=4 * hours, minutes=30)])
    book.save("t.xlsx")
    expected = ("start=00:00:00", "start=08:00:00", "length=00:30:00", "length=32:30:00")
    assert hornpac.read("t.xlsx").variables == expected


@pytest.mark.parametrize("name", ["t.xlsx", "t.ods"])
def test_a_merged_cell_is_in_each_of_its_rows(name):
    frame = pandas.DataFrame({"kind": ["fish"] * 2 + ["frog"] * 2, "n": [1, 2] * 2, "wet": 1})
    frame.set_index(["kind", "n"]).to_excel(name, merge_cells=True)
    assert exact(name) == exact(frame)


def test_formulas_need_their_results_and_a_declared_total_is_skipped():
    def write(result):
        with xlsxwriter.Workbook("t.xlsx") as book:
            sheet = book.add_worksheet()
            sheet.merge_range("A1:B1", "Stock")
            columns = [{"header": "nut", "total_function": "max"}, {"header": "bolt"}]
            sheet.add_table("A2:B5", {"data": [[1], [0]], "columns": columns, "total_row": True})
            sheet.write_formula("B3", "=A3", value=result)
            sheet.write_formula("B4", "=A4")

    write(1)
    assert exact("t.xlsx") == [("nut -> bolt", 1), ("bolt -> nut", 1)]
    assert "line 5 is a total" in str(hornpac.info("t.xlsx"))
    write(0)
    book = openpyxl.Workbook()
    for row in [["nut", "bolt"], [0, 1], [1, "=A3"]]:
        book.active.append(row)
    book.save("u.xlsx")
    for name in ["t.xlsx", "u.xlsx"]:
        with pytest.raises(hornpac.InputError, match=f"{name}:3: .* open the file .* and save it"):
            hornpac.learn(name)


def test_a_far_cell_in_open_document_is_refused_at_the_limit():
    cell = '<table:table-cell office:value-type="float" office:value="1"/>'
    gap = '<table:table-cell table:number-columns-repeated="15000"/>'
    rows = (
        f"<table:table-row>{cell}</table:table-row>"
        '<table:table-row table:number-rows-repeated="6000"/>'
        f"<table:table-row>{gap}{cell}</table:table-row>"
    )
    with zipfile.ZipFile("t.ods", "w") as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        package.writestr("content.xml", f'<table:table table:name="S">{rows}</table:table>')
    with pytest.raises(hornpac.InputError, match="limit of 20000000 cells"):
        hornpac.learn("t.ods")


def test_columns_keep_their_values_and_their_rows():
    close = numpy.array([16777216, 16777218], dtype="float32")
    assert hornpac.learn({"n": close}).variables == ("n=16777216", "n=16777218")
    days = [numpy.datetime64(day) for day in ["2024-03-01", "2024-03-01", "NaT"]]
    assert hornpac.learn({"day": days}).variables == ("day=2024-03-01",)
    with pytest.raises(hornpac.InputError, match="different indexes"):
        hornpac.Table({"a": pandas.Series([1, 0]), "b": pandas.Series([1, 0], index=[1, 0])})
