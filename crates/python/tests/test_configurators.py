"""A model that keeps its solver, and distributions of one's own."""

import copy
import csv
import multiprocessing
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import hornpac
import pytest
from hornpac import _native

QUERIES = ["Offroad", "Folding, Offroad", "Offroad -> Disc", "Belt -> Chain", "not Lights", ""]


def test_a_model_is_loaded_once_and_answers_as_a_path_does(monkeypatch):
    options = [{}, {"explain": True}, {"product": True, "time_limit": 60}]
    calls = [(query, own) for query in QUERIES for own in options]
    expected = [hornpac.query("data/scooter.uvl", query, **own) for query, own in calls]
    model = hornpac.read("data/scooter.uvl")
    hornpac.query(model, "")
    Path("data/scooter.uvl").unlink()
    monkeypatch.delattr(_native, "run")
    monkeypatch.delattr(_native, "Model")
    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(lambda call: hornpac.query(model, call[0], **call[1]), calls))
    assert [(own.data, own.ok) for own in found] == [(own.data, own.ok) for own in expected]


def test_a_model_outlasts_a_bad_query_and_a_time_limit():
    model = hornpac.read("data/scooter.uvl", exclude=["Trailer"])
    with pytest.raises(hornpac.InputError, match="Trailer"):
        hornpac.query(model, "Trailer")
    with pytest.raises(hornpac.OptionError):
        hornpac.query(model, "Belt", time_limit=-1)
    assert hornpac.query(model, "Belt", time_limit=1e-9).stopped == "Belt"
    reply = hornpac.query(model, "Folding, Offroad")
    assert reply.undo == ["Folding"]
    with pytest.raises(hornpac.OutputError, match="also an input"):
        reply.write("data/scooter.uvl", "text")


def test_a_model_follows_its_file_and_the_files_that_it_imports():
    part = "features\n\tP\n\t\toptional\n\t\t\tA\n\t\t\tB\n"
    Path("part.uvl").write_text(part)
    Path("whole.uvl").write_text("imports\n\tpart\nfeatures\n\tR\n\t\tmandatory\n\t\t\tpart.P\n")
    model = hornpac.read("whole.uvl")
    assert not hornpac.query(model, "part.A -> part.B")
    Path("part.uvl").write_text(part + "constraints\n\tA => B\n")
    assert hornpac.query(model, "part.A -> part.B")


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_model_can_be_copied_pickled_and_forked():
    model = hornpac.read("data/bike.cnf")
    assert hornpac.query(model, "carbon -> mountain")
    for other in [copy.deepcopy(model), pickle.loads(pickle.dumps(model))]:
        assert hornpac.query(other, "carbon -> mountain")
    if "fork" in multiprocessing.get_all_start_methods():
        fork = multiprocessing.get_context("fork")
        child = fork.Process(target=hornpac.query, args=(model, "carbon"), daemon=True)
        child.start()
        child.join(60)
        assert child.exitcode == 0


def two_steps(seed):
    names = random.Random(seed).sample(["electric", "hub_gears", "touring", "belt", "carbon"], 3)
    return [set(names[:1]), set(names[1:])]


def test_a_function_is_a_distribution_in_four_commands():
    options = dict(distribution=two_steps, complete=0, no_initial_rules=True)
    rules = hornpac.learn("data/bike.cnf", **options, threads=1)
    assert rules.guarantee["distributions"] == ["own"]
    assert rules.data == hornpac.learn("data/bike.cnf", **options, threads=3).data
    checked = hornpac.check("data/bike.cnf", rules, distribution=["scales", two_steps])
    assert (
        checked.errors["own"]["strong"]["value"]
        <= 0.05
        < checked.errors["scales"]["strong"]["value"]
    )

    compiled = hornpac.compile("data/bike.cnf", distribution=lambda _: {"not mountain"})
    assert compiled.guarantee["distributions"] == ["own"]
    hornpac.sweep("data/bike.cnf", distribution=two_steps, eval_samples=50, output="runs.csv")
    [row] = csv.DictReader(Path("runs.csv").read_text().splitlines())
    assert (row["distribution"], row["error_kind"]) == ("own", "estimated")


def test_a_draw_is_wrong_if_any_of_its_sets_is():
    def error(draw):
        checked = hornpac.check("data/cases.cnf", "rules.txt", distribution=lambda _: draw)
        return checked.errors["own"]["strong"]["value"]

    Path("rules.txt").write_text("a -> c\nb -> c\n")
    assert [error({"a"}), error([{"a"}, {"b"}]), error([set(), {"a"}]), error([])] == [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        ({"wings"}, "wings"),
        ("belt", "expected a set"),
        (None, "expected a set"),
        ({"belt": False}, "expected a set"),
        (["belt", {"rack"}], "expected a set"),
    ],
)
def test_a_bad_draw_is_an_error(draw, message):
    with pytest.raises(hornpac.OptionError, match=message):
        hornpac.learn("data/bike.cnf", distribution=lambda _: draw)


def test_an_exception_in_a_distribution_is_raised():
    with pytest.raises(ZeroDivisionError):
        hornpac.learn("data/bike.cnf", distribution=lambda _: 1 / 0)
