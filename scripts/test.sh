#!/usr/bin/env bash
# All tests: Rust's, and then Python's on a wheel in a clean environment.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo test --workspace

python3 -m venv --clear target/test-venv
pip=(target/test-venv/bin/pip --quiet --disable-pip-version-check)
"${pip[@]}" install 'maturin>=1.9,<2'
rm -rf target/test-wheel
target/test-venv/bin/maturin build --quiet --profile dev --compatibility linux --out target/test-wheel
"${pip[@]}" install "$(echo target/test-wheel/*.whl)[test]"
target/test-venv/bin/pytest --quiet
