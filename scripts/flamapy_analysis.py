#!/usr/bin/env python3
"""Print flamapy's core, dead and false-optional features of a model as JSON.

pip install flamapy
cargo timings files MODEL --command analyze --against 'scripts/flamapy_analysis.py "$1"'
"""

import importlib
import json
import sys


def main() -> None:
    interface = importlib.import_module("flamapy.interfaces.python.flamapy_feature_model")
    model = interface.FLAMAFeatureModel(sys.argv[1])
    findings = {
        "core": model.core_features(),
        "dead": model.dead_features(),
        "false_optional": model.false_optional_features(),
    }
    print(json.dumps({kind: sorted(map(str, found)) for kind, found in findings.items()}))


if __name__ == "__main__":
    main()
