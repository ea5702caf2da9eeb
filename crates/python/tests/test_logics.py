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
    axioms = hornpac.axioms("data/pond.ttl", disjointness=True)
    part, whole = (
        re.findall(r"^(\w.*?)(?:  #.*)?$", str(own), re.M) for own in (axioms[:], axioms)
    )
    assert part == whole and len(part) == len(axioms)
    rules = hornpac.datalog("data/family.tsv", facts=True)[:1]
    assert str(rules).endswith("parent(X,Y) :- father(X,Y).  % support 5")
    near = hornpac.datalog("data/family.tsv", closed=True, min_confidence=0.8, missing_facts=True)
    assert "missing: " not in str(near[:1]) and "missing: " in str(near[:])


def test_several_files_are_one_graph_or_ontology(tmp_path):
    facts, schema = tmp_path / "facts.tsv", tmp_path / "schema.tsv"
    schema.write_text("Dog,rdfs:subClassOf,Pet\n")
    facts.write_text("rex\trdf:type\tDog\ntib\trdf:type\tPet\n")
    for rules in (
        hornpac.datalog(facts, schema),
        hornpac.datalog([facts, schema], columns=[1, 2, 3]),
    ):
        assert list(map(str, rules)) == ["Dog(x) -> Pet(x)"]
    assert len(hornpac.axioms(facts, ontology=[schema, "data/pond-expert.ofn"])) == 1


def test_clingo_derives_just_the_missing_facts(tmp_path):
    pairs = ["ab", "ba", "ac", "ca", "bc", "cb", "de", "ed"]
    (tmp_path / "g.tsv").write_text("".join(f"{a}\tsib\t{b}\n" for a, b in pairs))
    rules = hornpac.datalog(tmp_path / "g.tsv", closed=True, facts=True)
    assert len(rules) > 1 and derived(str(rules)) == {f'sib("{a}","{b}")' for a, b in pairs}
