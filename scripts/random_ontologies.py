"""Seeded random ontologies with data, as trees that can be written in two of OWL's syntaxes."""

import random
from collections.abc import Iterable

Tree = str | tuple["Tree", ...]

NAMESPACE = "urn:example:t#"
CLASSES = [f":C{number}" for number in range(6)]
ROLES = [":r", ":s", ":t"]
INDIVIDUALS = [f":i{number}" for number in range(5)]
DECLARATIONS: list[Tree] = [
    *(("Declaration", ("Class", name)) for name in CLASSES),
    *(("Declaration", ("ObjectProperty", name)) for name in ROLES),
    ("Declaration", ("DataProperty", ":d")),
    ("Declaration", ("DataProperty", ":e")),
]

# Whichever of these are chosen, the hierarchy of roles is regular, as OWL 2 DL demands.
IN_EL: list[Tree] = [
    ("SubObjectPropertyOf", ":r", ":s"),
    ("SubObjectPropertyOf", ":s", ":t"),
    ("TransitiveObjectProperty", ":r"),
    ("TransitiveObjectProperty", ":s"),
    ("ReflexiveObjectProperty", ":s"),
    ("SubObjectPropertyOf", ("ObjectPropertyChain", ":r", ":s"), ":t"),
    ("SubObjectPropertyOf", ("ObjectPropertyChain", ":s", ":r"), ":s"),
    ("SubDataPropertyOf", ":d", ":e"),
]
BEYOND_EL: list[Tree] = [
    ("InverseObjectProperties", ":r", ":u"),
    ("SymmetricObjectProperty", ":r"),
    ("SymmetricObjectProperty", ":t"),
]
# A functional role must be in no chain.
FUNCTIONS: list[Tree] = [
    ("FunctionalObjectProperty", ":r"),
    ("InverseFunctionalObjectProperty", ":r"),
]


def concept(rng: random.Random, depth: int, is_el: bool = True) -> Tree:
    kinds = ["name"] * 5 + ["some"] * 3 + ["and"] * 2 + ["value"]
    kind = rng.choice(kinds if is_el else [*kinds, "or", "not", "only"]) if depth else "name"
    role = rng.choice(ROLES)
    if kind == "name":
        return rng.choice(CLASSES)
    if kind == "value":
        return ("ObjectHasValue", role, rng.choice(INDIVIDUALS))
    first, second = (concept(rng, depth - 1, is_el) for _ in range(2))
    trees: dict[str, Tree] = {
        "some": ("ObjectSomeValuesFrom", role, first),
        "only": ("ObjectAllValuesFrom", role, first),
        "and": ("ObjectIntersectionOf", first, second),
        "or": ("ObjectUnionOf", first, second),
        "not": ("ObjectComplementOf", first),
    }
    return trees[kind]


def schema(rng: random.Random) -> list[Tree]:
    is_el = rng.random() < 0.6
    axioms = [axiom for axiom in IN_EL + ([] if is_el else BEYOND_EL) if rng.random() < 0.2]
    if not is_el and ("TransitiveObjectProperty", ":r") not in axioms:
        axioms += [axiom for axiom in FUNCTIONS if rng.random() < 0.1]
    if ("InverseObjectProperties", ":r", ":u") in axioms:
        axioms += [("Declaration", ("ObjectProperty", ":u")), ("ObjectPropertyDomain", ":u", ":C0")]
    for _ in range(rng.randint(2, 6)):
        name, role, some = rng.choice(CLASSES), rng.choice(ROLES), concept(rng, 2, is_el)
        choices: list[Tree] = [
            ("SubClassOf", name, some),
            ("SubClassOf", concept(rng, 2, is_el), some),
            ("EquivalentClasses", name, some),
            ("DisjointClasses", *rng.sample(CLASSES, rng.randint(2, 3))),
            ("ObjectPropertyDomain", role, name),
            ("ObjectPropertyRange", role, name),
            ("DataPropertyDomain", rng.choice([":d", ":e"]), name),
        ]
        axioms += rng.choices(choices, [4, 3, 2, 3, 1, 1, 1])
    return axioms


def data(rng: random.Random) -> list[Tree]:
    facts: list[Tree] = [("Declaration", ("NamedIndividual", name)) for name in INDIVIDUALS]
    for _ in range(rng.randint(3, 10)):
        first, second = rng.sample(INDIVIDUALS, 2)
        choices: list[Tree] = [
            ("ClassAssertion", rng.choice(CLASSES), first),
            ("ClassAssertion", concept(rng, 1), first),
            ("ObjectPropertyAssertion", rng.choice(ROLES), first, second),
            ("DataPropertyAssertion", ":d", first, '"x"'),
            ("SameIndividual", first, second),
        ]
        facts += rng.choices(choices, [10, 2, 10, 2, 1])
    return facts


def functional(axioms: Iterable[Tree]) -> str:
    def show(tree: Tree) -> str:
        return tree if isinstance(tree, str) else f"{tree[0]}({' '.join(map(show, tree[1:]))})"

    prefixes = f"Prefix(:=<{NAMESPACE}>)\nPrefix(owl:=<http://www.w3.org/2002/07/owl#>)\n"
    return prefixes + "Ontology(\n" + "".join(f"{show(axiom)}\n" for axiom in axioms) + ")\n"


# `{all}` is the list of all operands.
TURTLE = {
    "Declaration": "{0}",
    "Class": "{0} a owl:Class",
    "ObjectProperty": "{0} a owl:ObjectProperty",
    "DataProperty": "{0} a owl:DatatypeProperty",
    "NamedIndividual": "{0} a owl:NamedIndividual",
    "ObjectSomeValuesFrom": "[ owl:onProperty {0} ; owl:someValuesFrom {1} ]",
    "ObjectAllValuesFrom": "[ owl:onProperty {0} ; owl:allValuesFrom {1} ]",
    "ObjectHasValue": "[ owl:onProperty {0} ; owl:hasValue {1} ]",
    "ObjectIntersectionOf": "[ owl:intersectionOf {all} ]",
    "ObjectUnionOf": "[ owl:unionOf {all} ]",
    "ObjectComplementOf": "[ owl:complementOf {0} ]",
    "ObjectPropertyChain": "{all}",
    "SubClassOf": "{0} rdfs:subClassOf {1}",
    "EquivalentClasses": "{0} owl:equivalentClass {1}",
    "DisjointClasses": "[] a owl:AllDisjointClasses ; owl:members {all}",
    "SubObjectPropertyOf": "{0} rdfs:subPropertyOf {1}",
    "SubDataPropertyOf": "{0} rdfs:subPropertyOf {1}",
    "TransitiveObjectProperty": "{0} a owl:TransitiveProperty",
    "ReflexiveObjectProperty": "{0} a owl:ReflexiveProperty",
    "SymmetricObjectProperty": "{0} a owl:SymmetricProperty",
    "FunctionalObjectProperty": "{0} a owl:FunctionalProperty",
    "InverseFunctionalObjectProperty": "{0} a owl:InverseFunctionalProperty",
    "InverseObjectProperties": "{0} owl:inverseOf {1}",
    "ObjectPropertyDomain": "{0} rdfs:domain {1}",
    "DataPropertyDomain": "{0} rdfs:domain {1}",
    "ObjectPropertyRange": "{0} rdfs:range {1}",
    "ClassAssertion": "{1} a {0}",
    "ObjectPropertyAssertion": "{1} {0} {2}",
    "DataPropertyAssertion": "{1} {0} {2}",
    "SameIndividual": "{0} owl:sameAs {1}",
}


def turtle(axioms: Iterable[Tree]) -> str:
    def show(tree: Tree) -> str:
        if isinstance(tree, str):
            return tree
        keyword, *operands = map(show, tree)
        if keyword == "SubObjectPropertyOf" and operands[0].startswith("("):
            return f"{operands[1]} owl:propertyChainAxiom {operands[0]}"
        return TURTLE[keyword].format(*operands, all=f"( {' '.join(operands)} )")

    prefixes = (
        f"@prefix : <{NAMESPACE}> .\n@prefix owl: <http://www.w3.org/2002/07/owl#> .\n"
        "@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"
    )
    return prefixes + "".join(f"{show(axiom)} .\n" for axiom in axioms)
