"""Compare what hornpac and Konclude find in seeded random EL ontologies.

Usage: check_reasoner.py HORNPAC [ONTOLOGIES]

Konclude classifies each ontology, and again the axioms that hornpac has learned from it about its
classes. Both must have the same hierarchy. Some of the classes name random expressions.
"""

import random
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as ET
from pathlib import Path

CLASSES = [f":C{number}" for number in range(5)]
PROBES = [f":P{number}" for number in range(6)]
OWL = "{http://www.w3.org/2002/07/owl#}"
ROLE_AXIOMS = [
    "SubObjectPropertyOf(:r :s)",
    "TransitiveObjectProperty(:r)",
    "SubObjectPropertyOf(ObjectPropertyChain(:s :r) :s)",
    "ObjectPropertyRange(:r :C0)",
    "ObjectPropertyDomain(:s :C1)",
    "DisjointClasses(:C2 :C3)",
]


def concept(rng: random.Random, depth: int) -> str:
    kind = rng.random() if depth else 0
    if kind < 0.4:
        return rng.choice(CLASSES)
    if kind < 0.8:
        return f"ObjectSomeValuesFrom({rng.choice([':r', ':s'])} {concept(rng, depth - 1)})"
    return f"ObjectIntersectionOf({concept(rng, depth - 1)} {concept(rng, depth - 1)})"


def ontology(rng: random.Random) -> str:
    lines = [f"Declaration(Class({name}))" for name in CLASSES + PROBES]
    lines += [f"Declaration(ObjectProperty(:{name}))" for name in "rs"]
    lines += [f"SubClassOf({concept(rng, 2)} {concept(rng, 2)})" for _ in range(6)]
    lines += [f"EquivalentClasses({name} {concept(rng, 3)})" for name in PROBES]
    lines += [axiom for axiom in ROLE_AXIOMS if rng.random() < 0.4]
    return "Prefix(:=<urn:example:t#>)\nOntology(\n" + "\n".join(lines) + "\n)\n"


def subsumptions(path: Path) -> set[tuple[str, str]]:
    """All pairs of different classes that Konclude puts one below the other."""
    result = path.with_suffix(".xml")
    command = ["Konclude", "classification", "-w", "2", "-i", str(path), "-o", str(result)]
    subprocess.run(command, check=True, capture_output=True, timeout=60)
    names = [name[1:] for name in CLASSES + PROBES]
    pairs = {(name, "Thing") for name in names} | {("Nothing", name) for name in names}
    for axiom in ET.parse(result).getroot():
        parts = [part.get("IRI", "").rsplit("#")[-1] for part in axiom]
        if axiom.tag == OWL + "SubClassOf":
            pairs.add((parts[0], parts[1]))
        elif axiom.tag == OWL + "EquivalentClasses":
            pairs |= {(a, b) for a in parts for b in parts}
    while more := {(a, d) for a, b in pairs for c, d in pairs if b == c} - pairs:
        pairs |= more
    return {(a, b) for a, b in pairs if a != b and a in names and b in [*names, "Nothing"]}


def main() -> int:
    hornpac, rounds = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 100
    differences = compared = 0
    with tempfile.TemporaryDirectory() as folder:
        given, found = Path(folder, "given.ofn"), Path(folder, "found.ofn")
        for seed in range(rounds):
            given.write_text(ontology(random.Random(seed)))
            options = ["axioms", "-q", "--depth", "0", "--expert", str(given), "-o", str(found)]
            subprocess.run([hornpac, *options], check=True)
            expected = subsumptions(given)
            compared += len(expected)
            if wrong := expected ^ subsumptions(found):
                differences += 1
                print(f"seed {seed}: {sorted(wrong)}")
    print(f"{differences} of {rounds} ontologies differ; {compared} subsumptions were compared")
    return int(differences > 0)


if __name__ == "__main__":
    sys.exit(main())
