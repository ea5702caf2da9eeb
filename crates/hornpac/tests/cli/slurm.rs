//! `scripts/slurm_sweep.sh`, with a stand-in for `sbatch` that runs each job at once.
#![cfg(unix)]

use crate::process::for_all;
use crate::sandbox::{Sandbox, root};

const SBATCH: &str = r#"#!/usr/bin/env bash
set -eu
tasks=1 cpus=1
while [ "$1" != /dev/stdin ]; do
    case $1 in
        --array) tasks=${2#1-} ;;
        --cpus-per-task) cpus=$2; echo "$2" >cpus ;;
    esac
    shift
done
shift
job=$(cat)
for task in $(seq "$tasks"); do
    SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_PER_TASK=$cpus bash -c "$job" job "$@" >&2
done
echo 7
"#;

const SPY: &str = "#!/bin/sh\necho \"$*\" >>calls\nexec hornpac \"$@\"\n";

#[test]
fn the_users_threads_win_and_set_the_cores_unless_cpus_does() {
    let cases = [
        ("", "", "--threads 1", "1"),
        ("CPUS=4", "", "--threads 4", "4"),
        ("", "--threads 3", "--threads 3", "3"),
        ("", "--threads=3", "--threads 3", "3"),
        ("CPUS=4", "--threads 3", "--threads 3", "4"),
    ];
    for_all(&cases, |(variable, option, threads, cores)| {
        let sandbox = Sandbox::new();
        sandbox.write("sbatch.txt", SBATCH);
        sandbox.write("spy.txt", SPY);
        // A program that this process has written may still be open in another thread's child.
        sandbox.shell("cp sbatch.txt sbatch; cp spy.txt spy; chmod +x sbatch spy").exits(0);
        let script = root().join("scripts/slurm_sweep.sh");
        let ran = sandbox.shell(&format!(
            "unset CPUS; PATH=$PWD:$PATH HORNPAC=spy {variable} '{}' 2 out data/bike.cnf {option} --seeds 4",
            script.display()
        ));
        assert_eq!(ran.exits(0).says("Reported on 4 runs").out, "7\n");
        assert_eq!(sandbox.read("cpus").trim(), *cores);
        assert_eq!(sandbox.read("calls").matches(threads).count(), 2);
    });
}
