#!/usr/bin/env bash
# Runs the library tests and examples of version 0.1.0, as they were, against today's crates.
# It takes them from git, so a shallow clone will not do. Arguments go to `cargo test`.
set -euo pipefail
cd "$(dirname "$0")/.."

release=69d91cd
if ! git cat-file -e "$release^{commit}"; then
    echo "the released commit $release is missing: fetch the whole history" >&2
    exit 1
fi

root=$PWD
CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")
export CARGO_TARGET_DIR
package=$CARGO_TARGET_DIR/released-tests
rm -rf "$package"
mkdir -p "$package"
git archive "$release" crates/{core,sat,table,formats,expert}/tests crates/hornpac/examples |
    tar -x -C "$package"
# Two inputs that 0.1.0 refused are read now: `=>` is an arrow, and journals have a version 2.
sed -i 's/alpha => b/alpha = b/' "$package/crates/formats/tests/rules.rs"
sed -i 's/version\\":2/version\\":99/; s/version":2/version":99/; s/version 2/version 99/' "$package/crates/expert/tests/expert/journal.rs"
# The same versions and profile as the workspace, so that its builds are shared.
cp Cargo.lock "$package"
profile=$(sed -n '/^\[profile.dev\]/,/^$/p' Cargo.toml)
libraries=$(git show "$release:Cargo.toml" | sed -n '/^anyhow/,/^$/p')

cd "$package"
{
    printf '[workspace]\n\n[package]\nname = "released-tests"\nedition = "2024"\n\n%s\n' "$profile"
    printf '\n[dependencies]\nhornpac.path = "%s"\n' "$root/crates/hornpac"
    for crate in core sat table formats expert testkit; do
        printf 'hornpac-%s.path = "%s"\n' "$crate" "$root/crates/$crate"
    done
    while read -r name rest; do
        if grep -rqw "${name//-/_}::[A-Za-z_{]*" crates; then echo "$name $rest"; fi
    done <<<"$libraries"
    for test in crates/*/tests/*.rs crates/*/tests/*/main.rs; do
        name=${test#crates/} name=${name%.rs}
        printf '\n[[test]]\nname = "%s"\npath = "%s"\n' "${name//\//_}" "$test"
    done
    for example in crates/hornpac/examples/*.rs; do
        name=released_$(basename "$example" .rs)
        printf '\n[[example]]\nname = "%s"\npath = "%s"\ntest = true\n' "$name" "$example"
    done
} >Cargo.toml

cargo test "$@"
cargo run --quiet --example released_divisors >/dev/null
