#!/usr/bin/env bash
# Runs a sweep as a Slurm array job, and then its report.
#
#   scripts/slurm_sweep.sh SHARDS FOLDER SWEEP_ARGUMENTS...
#
# FOLDER gets shard-K.csv, the logs and report.html. The same command again goes on from the rows
# that are there. HORNPAC names the binary, CPUS the cores for each shard, and sbatch reads its own
# SBATCH_* variables. Prints the report job's id.
set -euo pipefail

if [ $# -lt 3 ] || ! [[ $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 SHARDS FOLDER SWEEP_ARGUMENTS..." >&2
    exit 2
fi
shards=$1 folder=$2
shift 2
hornpac=$(command -v "${HORNPAC:-hornpac}") || { echo "cannot find hornpac; set HORNPAC" >&2; exit 2; }
mkdir -p "$folder"

array=$(sbatch --parsable --job-name hornpac-sweep --array "1-$shards" --cpus-per-task "${CPUS:-1}" \
    --output "$folder/shard-%a.log" /dev/stdin "$hornpac" "$shards" "$folder" "$@" <<'JOB'
#!/usr/bin/env bash
hornpac=$1 shards=$2 folder=$3 shard=$SLURM_ARRAY_TASK_ID
shift 3
exec "$hornpac" sweep --shard "$shard/$shards" --threads "$SLURM_CPUS_PER_TASK" \
    -o "$folder/shard-$shard.csv" "$@"
JOB
)

sbatch --parsable --job-name hornpac-report --dependency "afterok:${array%%;*}" \
    --kill-on-invalid-dep yes --output "$folder/report.log" /dev/stdin "$hornpac" "$folder" <<'JOB'
#!/usr/bin/env bash
exec "$1" report "$2"/shard-*.csv -o "$2/report.html"
JOB
