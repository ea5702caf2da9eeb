#!/usr/bin/env python3
"""Time the clicks of random configurations from Python: time_clicks.py MODEL [CONFIGURATIONS]"""

import json
import random
import statistics
import sys
import time
from collections.abc import Iterator

import hornpac


def times(model: hornpac.Domain, features: list[str], seed: int) -> Iterator[float]:
    """The milliseconds for each click of a user who selects half of the features."""
    rng = random.Random(seed)
    choices: list[str] = []
    settled: set[str] = set()
    for feature in rng.sample(features, len(features)):
        if feature not in settled:
            choices.append(rng.choice(["", "not "]) + json.dumps(feature, ensure_ascii=False))
            started = time.perf_counter()
            reply = hornpac.query(model, ", ".join(choices))
            on, off = reply.closure, reply.excluded
            yield 1000 * (time.perf_counter() - started)
            settled = {*on, *off}


def main() -> None:
    model = hornpac.read(sys.argv[1])
    first = hornpac.query(model, "")
    fixed = {*first.closure, *first.excluded}
    features = [name for name in model.variables if name not in fixed]
    seeds = range(int(sys.argv[2]) if len(sys.argv) > 2 else 5)
    every = sorted(own for seed in seeds for own in times(model, features, seed))
    median, high = statistics.median(every), every[len(every) * 99 // 100]
    print(
        f"{len(every)} clicks: median {median:.2f} ms, 99% {high:.2f} ms, most {every[-1]:.2f} ms"
    )


if __name__ == "__main__":
    main()
