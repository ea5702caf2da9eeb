#!/usr/bin/env python3
"""Have Konclude judge what hornpac suggests for seeded random ontologies, and for public ones.

Unless a result is `partial`, adopting all of it must break nothing, and with `--expert` it must
miss no inclusion among its attributes. What it says must be true whatever its status.
"""

import argparse
import itertools
import json
import lzma
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import konclude
import random_ontologies as generate
from random_ontologies import CLASSES, DECLARATIONS, INDIVIDUALS, ROLES, Tree

OPTIONS = [
    [],
    ["--disjointness"],
    ["--disjointness", "--attributes", "complete"],
    ["--min-confidence", "0.5"],
    ["--disjointness", "--min-confidence", "0.5"],
    ["--min-support", "2", "--attributes", "complete"],
]
PUBLIC = ["pizza.owl", "semantic-bible.owl", "family-benchmark.owl"]


def tree_of(conjuncts: list[str] | None) -> Tree:
    """A side of an axiom in JSON."""

    def conjunction(words: list[str]) -> Tree:
        parts = [primary(words)]
        while words and words.pop(0) == "and":
            parts.append(primary(words))
        return parts[0] if len(parts) == 1 else ("ObjectIntersectionOf", *parts)

    def primary(words: list[str]) -> Tree:
        word = words.pop(0)
        if word == "(":
            return conjunction(words)
        if words[:1] == ["some"]:
            words.pop(0)
            return ("ObjectSomeValuesFrom", f":{word}", primary(words))
        return f"owl:{word}" if word in ("Thing", "Nothing") else f":{word}"

    text = "Nothing" if conjuncts is None else " and ".join(conjuncts) or "Thing"
    return conjunction(re.findall(r"\w+|[()]", text))


def inclusions(rules: list[dict[str, Any]]) -> list[Tree]:
    return [("SubClassOf", tree_of(rule["premise"]), tree_of(rule["conclusion"])) for rule in rules]


@dataclass
class Judge:
    hornpac: Path
    folder: Path
    counts: Counter[str] = field(default_factory=Counter)

    def write(self, name: str, axioms: list[Tree]) -> Path:
        syntax = generate.turtle if name.endswith(".ttl") else generate.functional
        (self.folder / name).write_text(syntax(axioms))
        return self.folder / name

    def run(self, *arguments: str | Path) -> str | None:
        """What hornpac prints, or `None` if it finds its input inconsistent."""
        ran = subprocess.run([self.hornpac, "-q", *arguments], capture_output=True, text=True)
        if "it is inconsistent" in ran.stderr:
            return None
        if ran.returncode != 0:
            raise RuntimeError(ran.stderr)
        return ran.stdout

    def axioms(self, *arguments: str | Path) -> Any:
        return json.loads(self.run("axioms", "--format", "json", *arguments) or "null")

    def unsatisfiable(self, axioms: list[Tree]) -> set[str] | None:
        return konclude.unsatisfiable(self.write("judged.ofn", axioms))

    def generated(self, seed: int) -> Iterator[str]:
        """The faults on one ontology."""
        rng = random.Random(seed)
        schema, data = DECLARATIONS + generate.schema(rng), generate.data(rng)
        whole, options = self.write("whole.ofn", schema + data), OPTIONS[seed % len(OPTIONS)]
        empty = self.unsatisfiable(schema + data)
        result = self.axioms(whole, "--ontology", whole, *options)
        if result is None or empty is None:
            self.counts["inconsistent inputs"] += 1
            if empty is not None or (result and result["status"] != "partial"):
                yield "hornpac and Konclude disagree on whether it is consistent"
            return
        yield from self.adoption(schema + data, empty, result)
        yield from self.closure(schema + data, whole)
        yield from self.expert(schema + data, whole, rng)

        rng.shuffle(schema)
        rng.shuffle(data)
        split = self.write("data.ttl", data), "--ontology", self.write("schema.ttl", schema)
        other = self.axioms(*split, *options)
        if any(other[key] != result[key] for key in ("status", "rules", "withheld")):
            yield "two files in Turtle give other axioms"

    def adoption(self, given: list[Tree], empty: set[str], result: Any) -> Iterator[str]:
        adopted, status = given + inclusions(result["rules"]), result["status"]
        self.counts[f"{status} results from data"] += 1
        if self.unsatisfiable(adopted) != empty:
            self.counts[f"{status} results that break something"] += 1
            if status != "partial":
                yield "adopting the result breaks something"
        for withheld in result["withheld"][:2]:
            self.counts["withheld axioms"] += 1
            broken = self.unsatisfiable(adopted + inclusions([withheld]))
            if broken is not None and withheld.get("class") not in broken:
                yield f"it is harmless: {withheld}"

    def closure(self, given: list[Tree], path: Path) -> Iterator[str]:
        """The facts of `datalog` against those that Konclude finds."""
        text = self.run("datalog", path, "--closed", "--facts") if has_facts(given) else None
        if text is None:
            return
        probes: list[Tree] = []
        for name in INDIVIDUALS:
            probes.append(("ClassAssertion", f":Is_{name[1:]}", name))
            for role in ROLES:
                value = ("ObjectHasValue", role, name)
                probes.append(("SubClassOf", value, f":Has_{role[1:]}_{name[1:]}"))
        members = konclude.members(self.write("judged.ofn", given + probes))
        # Of several names for one individual, the first counts.
        first = {name[1:]: min(members[f"Is_{name[1:]}"]) for name in INDIVIDUALS} | {"": ""}
        facts = re.findall(r'^([crst]\d?)\("(\w+)"(?:,"(\w+)")?\)\.', text, re.MULTILINE)
        stated = {(predicate, first[name], first[other]) for predicate, name, other in facts}
        entailed = set()
        for probe, names in members.items():
            if f":{probe}" in CLASSES:
                entailed |= {(probe.lower(), first[name], "") for name in names}
            elif probe.startswith("Has_"):
                _, role, other = probe.split("_")
                entailed |= {(role, first[name], first[other]) for name in names}
        self.counts["entailed facts"] += len(entailed)
        if stated - entailed or (entailed - stated and not text.startswith("% partial")):
            yield f"the closed data differs in {sorted(stated ^ entailed)}"

    def expert(self, given: list[Tree], path: Path, rng: random.Random) -> Iterator[str]:
        result = self.axioms("--expert", path)
        self.counts[f"{result['status']} results from an expert"] += 1
        sides = [[attribute] for attribute in result["attributes"]]
        sides += map(list, rng.sample(list(itertools.combinations(result["attributes"], 2)), 30))
        probes: list[Tree] = [
            ("EquivalentClasses", f":P{number}", tree_of(side)) for number, side in enumerate(sides)
        ]
        declared = [axiom for axiom in given if axiom[0] == "Declaration"]
        entailed, found = (
            among_probes(konclude.superclasses(self.write("judged.ofn", axioms + probes)))
            for axioms in (given, declared + inclusions(result["rules"]))
        )
        self.counts["entailed inclusions"] += len(entailed)
        if found - entailed or (entailed - found and result["status"] != "partial"):
            left, right = min(found ^ entailed)
            yield f"the expert's result is wrong about {sides[left]} and {sides[right]}"

    def public(self, corpus: Path, name: str) -> Iterator[str]:
        """The faults on a public ontology, whatever the status."""
        packed, path = corpus / f"{name}.xz", self.folder / name
        is_packed = packed.exists()
        text = lzma.decompress(packed.read_bytes()) if is_packed else (corpus / name).read_bytes()
        # Konclude would fetch an import.
        path.write_bytes(re.sub(rb"<owl:imports [^>]*/>", b"", text))
        empty = konclude.unsatisfiable(path)
        further = [[], ["--disjointness"], ["--min-confidence", "0.95"]]
        for options in [[], *(["--ontology", str(path), *more] for more in further)]:
            result = self.run("axioms", path, "--format=functional", *options)
            assert result is not None
            start = f"Ontology(<urn:example:adopted>\nImport(<{path.as_uri()}>)\n"
            (self.folder / "adopted.ofn").write_text(result.replace("\nOntology(\n", "\n" + start))
            self.counts["axioms for public ontologies"] += result.count("\nSubClassOf(")
            if empty is None or konclude.unsatisfiable(self.folder / "adopted.ofn") != empty:
                yield f"adopting the result of {options} breaks something"


def has_facts(axioms: list[Tree]) -> bool:
    return any(axiom[0] == "ObjectPropertyAssertion" for axiom in axioms)


def among_probes(above: dict[str, set[str]]) -> set[tuple[int, int]]:
    probes = [name for name in above if re.fullmatch(r"P\d+", name)]
    return {
        (int(left[1:]), int(right[1:]))
        for left, right in itertools.permutations(probes, 2)
        if above[left] & {right, konclude.NOTHING}
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hornpac", type=Path)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--ontologies", type=int, default=120)
    parser.add_argument("--corpus", type=Path, help=f"a folder with {', '.join(PUBLIC)}")
    arguments = parser.parse_args()
    faults = []
    with tempfile.TemporaryDirectory() as folder:
        judge = Judge(arguments.hornpac.resolve(), Path(folder))
        for seed in range(arguments.first, arguments.first + arguments.ontologies):
            try:
                faults += [f"seed {seed}: {fault}" for fault in judge.generated(seed)]
            except subprocess.SubprocessError:
                judge.counts["ontologies on which Konclude failed"] += 1
        for name in PUBLIC if arguments.corpus else []:
            faults += [f"{name}: {fault}" for fault in judge.public(arguments.corpus, name)]
    if 10 * judge.counts["ontologies on which Konclude failed"] > arguments.ontologies:
        faults.append("Konclude failed too often")
    print(*faults, *(f"{count} {what}" for what, count in sorted(judge.counts.items())), sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
