#!/usr/bin/env python3
"""An oracle for the whole numbers up to 1,000.

hornpac learn --oracle-cmd 'python3 data/integers.py' --exact
"""

import json
import math
import sys


def properties(n: int) -> dict[str, bool]:
    divisors = [d for d in range(1, n + 1) if n % d == 0]
    return {
        "even": n % 2 == 0,
        "odd": n % 2 == 1,
        "prime": len(divisors) == 2,
        "square": math.isqrt(n) ** 2 == n,
        "perfect": sum(divisors) == 2 * n,
        "triangular": math.isqrt(8 * n + 1) ** 2 == 8 * n + 1,
    }


MODELS = [[name for name, has in properties(n).items() if has] for n in range(1, 1001)]


def answer(premise: list[str], conclusion: list[str] | None) -> dict[str, object]:
    for model in MODELS:
        if set(premise) <= set(model) and (conclusion is None or not set(conclusion) <= set(model)):
            return {"holds": False, "counterexample": model}
    return {"holds": True}


print(json.dumps({"protocol": 1, "variables": list(properties(1))}), flush=True)
for line in sys.stdin:
    question = json.loads(line)
    print(json.dumps(answer(question["premise"], question["conclusion"])), flush=True)
