"""Questions to Konclude, a reasoner for all of OWL 2 DL that shares nothing with hornpac."""

import subprocess
import xml.etree.ElementTree as ET
from collections.abc import Iterator
from pathlib import Path

OWL = "{http://www.w3.org/2002/07/owl#}"
NOTHING = "Nothing"
SECONDS = 10


def _run(task: str, path: Path) -> str:
    result = path.with_suffix(".answer.xml")
    result.unlink(missing_ok=True)
    # With one thread it waits for itself.
    command = ["Konclude", task, "-w", "2", "-i", str(path), "-o", str(result)]
    subprocess.run(command, check=True, capture_output=True, timeout=SECONDS)
    return result.read_text()


def _statements(answer: str) -> Iterator[tuple[str, list[str]]]:
    """Each keyword of an answer, with the ends of its IRIs."""
    for axiom in ET.fromstring(answer):
        iris = [part.get("IRI") or part.get("abbreviatedIRI") or "" for part in axiom]
        ends = [iri.replace("owl:", "#").rsplit("#")[-1] for iri in iris]
        yield axiom.tag.removeprefix(OWL), ends


def is_consistent(path: Path) -> bool:
    return {"true": True, "false": False}[_run("consistency", path).strip()]


def superclasses(path: Path) -> dict[str, set[str]]:
    """For each class of a consistent ontology, itself and all that are above it."""
    above: dict[str, set[str]] = {}
    for keyword, names in _statements(_run("classification", path)):
        if keyword == "SubClassOf":
            above.setdefault(names[0], set()).add(names[1])
        elif keyword == "EquivalentClasses":
            for name in names:
                above.setdefault(name, set()).update(names)
    for name, found in above.items():
        found |= {name, "Thing"}
        while more := {far for near in found for far in above.get(near, ())} - found:
            found |= more
    return above


def unsatisfiable(path: Path) -> set[str] | None:
    """The classes that can have no instance, or `None` if the ontology is inconsistent."""
    if not is_consistent(path):
        return None
    return {name for name, above in superclasses(path).items() if NOTHING in above} - {NOTHING}


def members(path: Path) -> dict[str, set[str]]:
    """For each class of a consistent ontology, its individuals."""
    found: dict[str, set[str]] = {}
    for keyword, names in _statements(_run("realization", path)):
        if keyword == "ClassAssertion":
            found.setdefault(names[0], set()).add(names[1])
    return found
