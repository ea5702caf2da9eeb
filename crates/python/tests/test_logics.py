"""Other programs load the rules and axioms."""

import re

import clingo
import hornpac
import pytest
import rdflib


def derived(program):
    control = clingo.Control(["--warn=none"])
    control.add("base", [], program)
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        return {str(fact) for model in models for fact in model.symbols(atoms=True)}


@pytest.mark.parametrize("distinct", [False, True])
def test_clingo_derives_nothing_new(distinct):
    rules = hornpac.datalog(
        "data/family.tsv", max_variables=3, constraints=True, facts=True, distinct=distinct
    )
    facts = {line[:-1] for line in str(rules).splitlines() if '("' in line}
    assert derived(str(rules)) == facts and len(facts) > 20
    assert "parent(x,z), parent(z,y) -> grandparent(x,y)" in map(str, rules)


def test_rdflib_loads_the_axioms():
    axioms = hornpac.axioms("data/pond.ttl", attributes="complete")
    graph = rdflib.Graph().parse(data=axioms.render("turtle"), format="turtle")
    assert len(list(graph.subject_objects(rdflib.RDFS.subClassOf))) == len(axioms) > 0


def test_a_part_keeps_the_notation_of_its_logic():
    axioms = hornpac.axioms("data/pond.ttl")
    listed = hornpac.axioms("data/pond.ttl", disjointness=True)
    part, whole = (
        re.findall(r"^(\w.*?)(?:  #.*)?$", str(own), re.M) for own in (axioms[:], listed)
    )
    assert part == whole and len(part) == len(axioms)
    rules = hornpac.datalog("data/family.tsv", facts=True)[:1]
    assert str(rules).endswith("parent(X,Y) :- father(X,Y).  % support 5")
    near = hornpac.datalog("data/family.tsv", closed=True, min_confidence=0.8, missing_facts=True)
    assert "missing: " not in str(near[:1]) and "missing: " in str(near[:])
