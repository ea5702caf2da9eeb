#!/usr/bin/env python3
"""Loopless directed graphs of one to four vertices: write them to data/, or answer as an oracle.

Each property is defined once, over any Boolean algebra. Truth values give the table and the
oracle, and the gates of a circuit give the CNF.
"""

import argparse
import csv
import json
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, permutations, product
from pathlib import Path

DATA = Path(__file__).resolve().parent.parent / "data"
VERTICES = range(4)
PAIRS = list(permutations(VERTICES, 2))
TRUE = 1

# A value is a literal: negation is minus, and TRUE and -TRUE are the constants.
Edges = dict[tuple[int, int], int]
Conjunction = Callable[[Iterable[int]], int]


def properties(exists: list[int], edge: Edges, every: Conjunction, split: bool) -> dict[str, int]:
    def some(values: Iterable[int]) -> int:
        return -every(-value for value in values)

    def paths(step: Edges) -> Edges:
        path = {(x, y): step.get((x, y), -TRUE) for x, y in product(VERTICES, VERTICES)}
        for via in VERTICES:
            path = {
                (x, y): some([path[x, y], every([path[x, via], path[via, y]])]) for x, y in path
            }
        return path

    def reaches_all(path: Edges, x: int) -> int:
        return every(some([-exists[y], path[x, y]]) for y in VERTICES if y != x)

    path = paths(edge)
    adjacent = {(x, y): some([edge[x, y], edge[y, x]]) for x, y in PAIRS}
    weakly = reaches_all(paths(adjacent), 0)
    one_way = {(x, y): every([adjacent[x, y], -every([edge[x, y], edge[y, x]])]) for x, y in PAIRS}
    return {
        "strongly connected": every(some([-exists[x], reaches_all(path, x)]) for x in VERTICES),
        "weakly connected": weakly,
        "disconnected": -weakly if split else every([exists[1], -some(edge.values())]),
        "rooted": some(every([exists[x], reaches_all(path, x)]) for x in VERTICES),
        "tournament": every(
            some([-exists[y], one_way[x, y]]) for x, y in combinations(VERTICES, 2)
        ),
        "acyclic": -some(path[x, x] for x in VERTICES),
        # With z = x this forbids x -> y -> x, since there are no loops.
        "transitive": every(
            some([-edge[x, y], -edge[y, z], edge.get((x, z), -TRUE)])
            for (x, y), z in product(PAIRS, VERTICES)
            if z != y
        ),
    }


def graphs(split: bool) -> Iterator[tuple[str, dict[str, bool]]]:
    """One graph of each shape, small ones first: its name and its properties."""
    for size in range(1, len(VERTICES) + 1):
        pairs = list(permutations(range(size), 2))
        seen: set[frozenset[tuple[int, int]]] = set()
        for edges in (edges for k in range(len(pairs) + 1) for edges in combinations(pairs, k)):
            if frozenset(edges) in seen:
                continue
            seen |= {frozenset((p[x], p[y]) for x, y in edges) for p in permutations(range(size))}
            exists = [TRUE if x < size else -TRUE for x in VERTICES]
            edge = {pair: TRUE if pair in edges else -TRUE for pair in PAIRS}
            found = properties(exists, edge, lambda values: min(values, default=TRUE), split)
            alone = [(x,) for x in range(size) if not any(x in pair for pair in edges)]
            name = " ".join(">".join("abcd"[x] for x in part) for part in [*edges, *alone])
            yield name, {key: value == TRUE for key, value in found.items()}


def write_table(path: Path, split: bool) -> None:
    rows = list(graphs(split))
    with path.open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["", *rows[0][1]])
        writer.writerows([name, *map(int, row.values())] for name, row in rows)


def write_cnf(path: Path) -> None:
    shown = len(next(graphs(False))[1])
    exists = [TRUE, *range(2, len(VERTICES) + 1)]
    edge = dict(zip(PAIRS, range(exists[-1] + 1, exists[-1] + 1 + len(PAIRS)), strict=True))
    clauses = [[TRUE], *([-exists[x], exists[x - 1]] for x in VERTICES[1:])]
    clauses += [[-edge[pair], exists[x]] for pair in PAIRS for x in pair]
    gates: dict[frozenset[int], int] = {}

    def gate(values: Iterable[int]) -> int:
        inputs = frozenset(values) - {TRUE}
        if -TRUE in inputs or len(inputs) < 2:
            return -TRUE if -TRUE in inputs else next(iter(inputs), TRUE)
        if inputs not in gates:
            output = gates[inputs] = max(edge.values()) + len(gates) + 1
            clauses.extend([-output, value] for value in sorted(inputs))
            clauses.append([output, *sorted(-value for value in inputs)])
        return gates[inputs]

    found = properties(exists, edge, gate, split=False)
    # The properties take the first numbers.
    shift = {value: value + (shown if value > 0 else -shown) for c in clauses for value in c}
    shifted = [[shift[value] for value in clause] for clause in clauses]
    for number, value in enumerate(found.values(), 1):
        shifted += [[-number, shift[value]], [number, -shift[value]]]
    lines = [
        "c Loopless directed graphs of one to four vertices, made by scripts/digraphs.py.",
        "c The variables after the named ones are vertices, edges and gates.",
        *(f"c {number} {name}" for number, name in enumerate(found, 1)),
        f"c p show {' '.join(map(str, range(1, shown + 1)))} 0",
        f"p cnf {max(shift.values())} {len(shifted)}",
        *(" ".join(map(str, [*clause, 0])) for clause in shifted),
    ]
    path.write_text("\n".join(lines) + "\n")


def serve() -> None:
    rows = list(graphs(split=False))
    print(json.dumps({"protocol": 1, "variables": list(rows[0][1])}), flush=True)
    for line in sys.stdin:
        question = json.loads(line)
        premise, conclusion = question["premise"], question["conclusion"]
        refutations = (
            {"holds": False, "counterexample": [key for key in row if row[key]], "name": name}
            for name, row in rows
            if all(map(row.get, premise))
            and (conclusion is None or not all(map(row.get, conclusion)))
        )
        print(json.dumps(next(refutations, {"holds": True})), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["write", "serve"])
    if parser.parse_args().action == "serve":
        serve()
        return
    write_table(DATA / "digraphs.csv", split=False)
    write_table(DATA / "digraphs-split.csv", split=True)
    write_cnf(DATA / "digraphs.cnf")


if __name__ == "__main__":
    main()
