#!/usr/bin/env bash
# The worked experiment of docs/experiments.md. Writes runs.csv and report.html to
# target/experiment, renews the manual's plot, and prints the manual's table.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --release -p hornpac
hornpac=target/release/hornpac out=target/experiment
rm -rf "$out"
mkdir -p "$out"

$hornpac sweep data/server.cnf --distribution scales --complete 0 --no-initial-rules \
    --learner closure,horn1 --guarantee strong,weak --bound classic,tight \
    -e 0.2,0.1,0.05,0.02,0.01 -d 0.2,0.05 --seeds 20 -o "$out/runs.csv"
$hornpac report "$out/runs.csv" -o "$out/report.html" --svg "$out/plots"
cp "$out/plots/error.svg" docs/error.svg

awk -F, '
    NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next }
    { runs++; over += $at["error"] > $at["epsilon"] }
    $at["epsilon"] == 0.05 && $at["delta"] == 0.05 {
        key = $at["learner"] " | " $at["guarantee"] " | " $at["bound"]
        n[key]++
        for (column in at) sum[key, column] += $at[column]
    }
    END {
        for (key in n)
            printf "| %s | %.4f | %.2f | %.2f | %.0f | %.0f |\n", key, sum[key, "error"] / n[key],
                sum[key, "precision"] / n[key], sum[key, "recall"] / n[key],
                sum[key, "equivalence_queries"] / n[key], sum[key, "samples"] / n[key] | "sort"
        close("sort")
        print over " of " runs " runs exceed their epsilon"
    }' "$out/runs.csv"
