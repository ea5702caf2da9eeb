"""Each command gives in Python what it gives on the command line."""

import csv
import doctest
import pickle
import shlex
import typing
from pathlib import Path

import hornpac
import pytest
from hornpac import _keywords
from hornpac._calls import flags, listed

CASES = [
    (
        "learn",
        ["data/server.cnf"],
        dict(epsilon=0.2, seed=7, learner="horn1"),
        "-e 0.2 --seed 7 --learner horn1",
    ),
    (
        "learn",
        ["data/bike.cnf"],
        dict(project=["belt", "rack"], negated=True),
        "--project belt,rack --negated",
    ),
    (
        "learn",
        ["data/members.csv"],
        dict(scale={"age": "cuts:18,65"}, header=True),
        "--scale age=cuts:18,65 --header yes",
    ),
    (
        "check",
        ["data/bike.cnf", "data/bike.rules"],
        dict(distribution=["uniform", "scales"]),
        "--distribution uniform+scales",
    ),
    ("query", ["data/bike.cnf", "-> rack"], {}, ""),
    (
        "analyze",
        ["data/scooter.uvl"],
        dict(explain=True, fail_on=["dead"]),
        "--explain --fail-on dead",
    ),
    ("compile", ["data/bike.cnf"], dict(exact=True), "--exact"),
    ("diff", ["data/bike.cnf", "data/bike-next.cnf"], dict(products=True), "--products"),
    (
        "associations",
        ["data/digraphs.csv"],
        dict(conclusion="rooted", top=3),
        "--conclusion rooted --top 3",
    ),
    ("datalog", ["data/family.tsv"], dict(closed=True), "--closed"),
    ("axioms", ["data/pond.ttl"], dict(min_support=2), "--min-support 2"),
    ("apply", ["data/digraphs.rules", "data/digraphs-split.csv"], {}, ""),
]


@pytest.mark.filterwarnings("ignore::hornpac.HornpacWarning")
@pytest.mark.parametrize("name, operands, keywords, options", CASES)
def test_same_result_as_the_command(command, name, operands, keywords, options):
    result = getattr(hornpac, name)(*operands, **keywords)
    copy = pickle.loads(pickle.dumps(result))
    for format in ["text", "json"]:
        expected = command(name, *shlex.split(options), "--format", format, "--", *operands)
        assert result.render(format) == copy.render(format) == expected
    assert copy == result and len(result.to_frame()) == len(list(result))
    assert repr(result) and result._repr_html_()


def test_sweep_report_merge_and_info(command):
    swept = hornpac.sweep("data/bike.cnf", epsilon=[0.1, 0.2], seeds=2, output="a.csv")
    command("sweep", "data/bike.cnf", "-e", "0.1,0.2", "--seeds", "2", "-o", "b.csv")
    ours, theirs = (
        [row["rules_digest"] for row in csv.DictReader(Path(it).read_text().splitlines())]
        for it in ["a.csv", "b.csv"]
    )
    assert swept.runs == 4 and sorted(ours) == sorted(theirs)
    assert hornpac.report("a.csv").render("html") == command("report", "a.csv")
    for journal in "ab":
        hornpac.explore(journal, oracle_cmd="python3 data/integers.py")
    assert hornpac.merge(["a", "b"]).render() == command("merge", "a", "b")
    assert hornpac.info("data/bike.cnf").render() == command("info", "data/bike.cnf")


def test_every_command_is_a_function_and_every_flag_a_typed_keyword():
    for name in flags():
        if name != "completions":
            own = listed(name)
            typed = typing.get_type_hints(getattr(_keywords, name.title()))
            assert set(typed) == {*own, "progress"}, name
            assert all(f"{keyword}:" in getattr(hornpac, name).__doc__ for keyword in own)


def test_rules_are_values_and_inputs(folder):
    result = hornpac.learn(hornpac.read("data/bike.cnf", exclude="hub_m*"), exact=True)
    assert (result.status, len(result.variables), result[0]) == (
        "exact",
        13,
        hornpac.Rule(("city",), ("rack",)),
    )
    assert (
        result.closure(["belt"]) >= {"belt", "rack"} and result.closure(["belt", "carbon"]) is None
    )
    assert hornpac.check("data/bike.cnf", result) and hornpac.query(result, result[0]).holds
    result.write("bike.json")
    assert hornpac.learn("bike.json", exact=True).rules == result.rules
    with pytest.raises(hornpac.OutputError):
        result.write("data/bike.cnf")


def test_errors_derive_from_one_and_name_keywords(folder):
    (folder / "bad.cnf").write_text("p cnf 2 1\n1 x 0\n")
    for call, message in [
        (lambda: hornpac.learn("bad.cnf"), "bad.cnf:2"),
        (lambda: hornpac.learn("data/bike.cnf", epsilon=2), "between 0 and 1"),
        (lambda: hornpac.learn("data/bike.cnf", exakt=True), "exakt"),
        (lambda: hornpac.learn("data/bike.cnf", min_support=0.5), "`min_support` needs a table"),
        (lambda: hornpac.learn("data/bike.cnf").closure(["blet"]), "did you mean"),
        (lambda: hornpac.Formula([[1, 0]]), "clause 1 has 0"),
        (lambda: hornpac.Formula([["a"]]), "integers"),
        (lambda: hornpac.Table([[1, 0]], names=["a"]), "1 names for 2 columns"),
        (lambda: hornpac.learn(3), "a path or a domain"),
    ]:
        with pytest.raises(hornpac.Error, match=message):
            call()


def test_warnings_point_at_the_caller(folder):
    (folder / "f.cnf").write_text("-1 2 0\n")
    with pytest.warns(hornpac.HornpacWarning, match="no `p cnf` header") as caught:
        hornpac.learn("f.cnf")
    assert [it.filename for it in caught] == [__file__]


@pytest.mark.filterwarnings("ignore::hornpac.HornpacWarning")
@pytest.mark.parametrize("name", ["python.md", "configurators.md"])
def test_the_guide_is_real(name):
    page = (Path(__file__).parents[3] / "docs" / name).read_text().replace("```", "\n")
    guide = doctest.DocTestParser().get_doctest(page, {}, name, None, 0)
    for outcome in [doctest.DocTestRunner().run(guide), doctest.testmod(hornpac)]:
        assert outcome.attempted > 2 and outcome.failed == 0
