#!/usr/bin/env bash
# Runs a sweep as a Slurm array job, and then its report.
#
#   scripts/slurm_sweep.sh SHARDS FOLDER SWEEP_ARGUMENTS...
#
# FOLDER gets shard-K.csv, the logs and report.html. The same command again goes on from the rows
# that are there. HORNPAC names the binary, and sbatch reads its own SBATCH_* variables. Each shard
# gets CPUS cores, or else as many as --threads says, or else one. Prints the report job's id.
set -euo pipefail

if [ $# -lt 3 ] || ! [[ $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 SHARDS FOLDER SWEEP_ARGUMENTS..." >&2
    exit 2
fi
shards=$1 folder=$2
shift 2
hornpac=$(command -v "${HORNPAC:-hornpac}") || { echo "cannot find hornpac; set HORNPAC" >&2; exit 2; }

# hornpac takes --threads only once, so the user's is taken out here and passed in place of ours.
threads= arguments=()
while [ $# -gt 0 ]; do
    case $1 in
        --) arguments+=("$@"); break ;;
        --threads) threads=${2:-none}; [ $# -lt 2 ] || shift ;;
        --threads=*) threads=${1#*=}; threads=${threads:-none} ;;
        *) arguments+=("$1") ;;
    esac
    shift
done
if ! [[ ${threads:-1} =~ ^[1-9][0-9]*$ ]]; then
    echo "--threads needs a number from 1 up" >&2
    exit 2
fi
mkdir -p "$folder"

array=$(sbatch --parsable --job-name hornpac-sweep --array "1-$shards" \
    --cpus-per-task "${CPUS:-${threads:-1}}" --output "$folder/shard-%a.log" \
    /dev/stdin "$hornpac" "$shards" "$folder" "$threads" "${arguments[@]}" <<'JOB'
#!/usr/bin/env bash
hornpac=$1 shards=$2 folder=$3 threads=${4:-$SLURM_CPUS_PER_TASK} shard=$SLURM_ARRAY_TASK_ID
shift 4
exec "$hornpac" sweep --shard "$shard/$shards" --threads "$threads" \
    -o "$folder/shard-$shard.csv" "$@"
JOB
)

sbatch --parsable --job-name hornpac-report --dependency "afterok:${array%%;*}" \
    --kill-on-invalid-dep yes --output "$folder/report.log" /dev/stdin "$hornpac" "$folder" <<'JOB'
#!/usr/bin/env bash
exec "$1" report "$2"/shard-*.csv -o "$2/report.html"
JOB
