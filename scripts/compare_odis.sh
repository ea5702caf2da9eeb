#!/usr/bin/env bash
# Times the canonical basis of Burmeister files against odis-python, as whole processes.
# odis is under the AGPL, so it is installed apart and only ever run as a program.
# Usage: scripts/compare_odis.sh TABLE.cxt...
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
mapfile -t tables < <(realpath "$@")

cd "$root"
python3 -m venv target/odis
target/odis/bin/pip install --quiet --disable-pip-version-check odis-python
basis='import sys, odis; odis.FormalContext.from_file(sys.argv[1]).canonical_basis_optimised()'
cargo timings files "${tables[@]}" --against "target/odis/bin/python -c '$basis' \"\$1\"" \
    -- --exact --form canonical
