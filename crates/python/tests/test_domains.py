"""Formulas, tables and functions from memory."""

import _thread
import itertools
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor

import hornpac
import numpy
import pandas
import pytest
from pysat.examples.genhard import PHP
from pysat.formula import CNF


def shown(result):
    return [str(rule) for rule in result]


def test_clauses_come_as_lists_or_from_pysat():
    clauses = [[-1, 2, 3], [-2, 3]]
    for formula in [
        clauses,
        CNF(from_clauses=clauses),
        hornpac.Formula(numpy.array([[-1, 3], [-2, 3]])),
    ]:
        assert shown(hornpac.learn(formula, exact=True)) == ["1 -> 3", "2 -> 3"]
    named = hornpac.Formula(clauses, names=["a, b", "c", "d"], project=["a, b", "d"])
    assert shown(hornpac.learn(named)) == ['"a, b" -> d']


def test_a_frame_gives_the_rules_of_its_file():
    frame = pandas.read_csv("data/members.csv", index_col=0)
    keywords = dict(scale={"age": "bins:2", "visits": "count"}, exact=True)
    result = hornpac.learn(frame, **keywords)
    assert result.rules == hornpac.learn("data/members.csv", **keywords).rules
    applied = hornpac.apply(result, pandas.read_csv("data/members-new.csv", index_col=0))
    assert not applied and applied.rows[0]["name"] == "Alder"


def test_dtypes_and_missing_values_count():
    size = pandas.Categorical(["S", "L", "L"], categories=["S", "M", "L"], ordered=True)
    frame = pandas.DataFrame(
        {"a": pandas.array([True, None, False]), "n": [1, numpy.nan, 2], "size": size}
    )
    table = hornpac.Table(frame, unknown="false", scale={"size": "order"})
    assert hornpac.learn(table, exact=True).variables == (
        "a",
        "n=1",
        "n=2",
        "size>=S",
        "size>=M",
        "size>=L",
    )
    for rows in [[[1, 1], [0, 1], [0, 0]], numpy.array([[1, 1], [0, 1], [0, 0]], dtype=bool)]:
        assert shown(hornpac.learn(hornpac.Table(rows, names=["a", "b"]), exact=True)) == ["a -> b"]


MODELS = [frozenset(it) for it in ["", "b", "ab", "bc"]]


def implies(premise, conclusion):
    return next(
        (it for it in MODELS if premise <= it and not (conclusion and conclusion <= it)), None
    )


def equivalence(rules):
    sets = (frozenset(it) for size in range(4) for it in itertools.combinations("abc", size))
    return next((it for it in sets if rules.accepts(it) != (it in MODELS)), None)


@pytest.mark.parametrize(
    "functions, keywords, status",
    [
        (dict(implies=implies), dict(exact=True), "exact"),
        (dict(member=MODELS.__contains__), {}, "pac"),
        (
            dict(members=lambda sets: numpy.array([it in MODELS for it in sets])),
            dict(exact=True),
            "exact",
        ),
        (dict(member=MODELS.__contains__, equivalence=equivalence), {}, "exact"),
    ],
)
def test_each_kind_of_function_gives_the_rules(functions, keywords, status):
    result = hornpac.learn(hornpac.Function("abc", **functions), **keywords)
    assert (shown(result), result.status) == (["a -> b", "c -> b", "a, c -> false"], status)


def test_a_function_that_is_not_horn_says_so():
    with pytest.warns(hornpac.HornpacWarning, match="not Horn"):
        result = hornpac.learn(hornpac.Function("ab", member=lambda names: len(names) == 1))
    assert (result.status, result.all_valid, result.witnesses) == ("stopped", False, [[]])
    assert result.measured["error_high"] > 0.2


def test_an_exception_comes_back_as_itself_on_the_callers_thread():
    error = KeyError("mine")

    def faulty(premise, conclusion):
        assert threading.current_thread() is threading.main_thread()
        raise error

    with pytest.raises(KeyError) as caught:
        hornpac.learn(hornpac.Function("ab", implies=faulty))
    assert caught.value is error and traceback.extract_tb(caught.tb)[-1].name == "faulty"
    with pytest.raises(hornpac.OracleError, match="does not refute"):
        hornpac.learn(hornpac.Function("ab", implies=lambda *_: ["a", "b"]), exact=True)


@pytest.mark.filterwarnings("ignore::hornpac.HornpacWarning")
def test_ctrl_c_from_another_thread_leaves_the_rules_so_far():
    """The other thread runs only if the lock is released."""
    started = threading.Event()
    threading.Thread(target=lambda: started.wait() and _thread.interrupt_main()).start()
    with pytest.raises(KeyboardInterrupt) as caught:
        hornpac.learn(PHP(16), progress=lambda it: it.stage == "solving" and started.set())
    assert caught.value.result.status == "stopped" and len(caught.value.result) > 100


def test_an_exploration_goes_question_by_question():
    exploration = hornpac.Exploration("abc", "journal")
    with pytest.raises(hornpac.Error, match="no variable"):
        exploration.no(["z"])
    while question := exploration.question:
        example = implies(set(question.premise), question.conclusion and set(question.conclusion))
        exploration.yes() if example is None else exploration.no(example)
    assert shown(exploration.result) == ["a -> b", "c -> b", "a, c -> false"]
    assert hornpac.Exploration(journal="journal").question is None
    assert exploration.add_variables(["d"]) and len(exploration.result) == 3


def test_an_exploration_keeps_its_question_after_an_answer_that_does_not_fit():
    exploration = hornpac.Exploration("ab", "journal")
    question = exploration.no(["a", "b"])
    with pytest.raises(hornpac.Error):
        exploration.no(["a", "b"])
    assert exploration.question == question and exploration.result.status == "stopped"
    with ThreadPoolExecutor() as pool:
        assert pool.submit(exploration.yes).result() is None
    assert exploration.undo() == question
    with pytest.raises(hornpac.Error, match="`epsilon`"):
        hornpac.Exploration("ab", epsilon=0.1)


def test_a_domain_keeps_the_options_that_a_command_does_not_list():
    table = hornpac.Table({"a": [1, 1, 1], "b": [1, 1, 1], "c": [0, 1, 0]}, ignore=["b"])
    assert hornpac.analyze(table).core == ["a"]
