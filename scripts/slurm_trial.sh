#!/usr/bin/env bash
# Tries slurm_sweep.sh on a Slurm of one node on loopback, and compares its rows with a local
# sweep's. Run it as root, with Debian's slurmctld, slurmd, slurm-client and munge installed.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --release -p hornpac
export HORNPAC=$PWD/target/release/hornpac

state=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; wait; rm -rf "$state"' EXIT
chmod 755 "$state"
export SLURM_CONF=$state/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=trial
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
ProctrackType=proctrack/pgid
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=trial Nodes=localhost Default=YES State=UP
CONF

# Waits for a command to succeed, for up to two minutes.
await() {
    for _ in $(seq 240); do "$@" && return; sleep 0.5; done
    tail "$state"/*.log "$state"/out/*.log >&2
    return 1
}
is_idle() { [ "$(sinfo --noheader --format %T)" = idle ]; }

mungekey --keyfile "$state/munge.key"
munged --foreground --key-file "$state/munge.key" --socket "$state/munge.socket" \
    --pid-file "$state/munge.pid" --seed-file "$state/munge.seed" 2>"$state/munged.log" &
await test -S "$state/munge.socket"
slurmctld -D >"$state/slurmctld.log" 2>&1 &
slurmd -D -N localhost >"$state/slurmd.log" 2>&1 &
await is_idle

grid=(data/bike.cnf data/server.cnf -e 0.2,0.1,0.05 --learner closure,horn1 --seeds 5)
scripts/slurm_sweep.sh 4 "$state/out" "${grid[@]}"
await test -s "$state/out/report.html"

"$HORNPAC" sweep "${grid[@]}" -o "$state/local.csv"
without_seconds() { cut -d, -f1-14,16- "$@" | sort -u; }
diff <(without_seconds "$state"/out/shard-*.csv) <(without_seconds "$state/local.csv")
echo "The shards' rows equal the local sweep's, and the report is there."
