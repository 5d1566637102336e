#!/bin/bash
# Runs `kit slurm` on a real one-node Slurm, with one task killed and requeued, and compares it with a local run.
#
# Usage, as root: bash tests/slurm.sh target/release/mazegrade
# Needs Debian's slurmctld, slurmd, slurm-client, munge and iproute2.
set -euo pipefail

# The daemons listen on every address, so they get a network of their own.
[ "${1:-}" = --inside ] || exec unshare --net bash "$0" --inside "$(realpath "${1:?name the mazegrade to test}")"
mazegrade=$2
samples=$(realpath "$(dirname "$0")/../fixtures/class")
ip link set lo up
ip address add 127.0.0.2/8 dev lo

work=$(mktemp -d)
chmod 755 "$work"
export SLURM_CONF=$work/slurm.conf
daemons=()

wait_until() {
    for _ in $(seq 1800); do
        "$@" && return
        sleep 0.1
    done
    echo "gave up waiting until: $*" >&2
    return 1
}
queue_is_empty() { [ -z "$(squeue --noheader)" ]; }
node_is_idle() { [ "$(sinfo --noheader --format=%t 2>/dev/null)" = idle ]; }

finish() {
    local status=$?
    set +e
    [ $status = 0 ] || tail -n 20 "$work"/*.log slurm/logs/*
    [ ${#daemons[@]} -lt 3 ] || { scancel --partition=main && wait_until queue_is_empty; }
    [ ${#daemons[@]} = 0 ] || kill "${daemons[@]}"
    wait
    rm -rf "$work"
}
trap finish EXIT

start_cluster() {
    mkdir "$work"/{state,spool,tmp}
    mungekey --create --keyfile="$work/munge.key"
    munged --foreground --force --key-file="$work/munge.key" --socket="$work/munge.socket" \
        --pid-file="$work/munge.pid" --seed-file="$work/munge.seed" 2>"$work/munged.log" &
    daemons+=($!)
    wait_until test -S "$work/munge.socket"
    cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$work/munge.socket,cred_expire=10
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MaxArraySize=5
SelectType=select/cons_tres
SlurmdParameters=config_overrides
NodeName=node NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=2 RealMemory=8000
PartitionName=main Nodes=node Default=YES State=UP
CONF
    slurmctld -D >"$work/slurmctld.log" 2>&1 &
    daemons+=($!)
    slurmd -D -N node >"$work/slurmd.log" 2>&1 &
    daemons+=($!)
    wait_until node_is_idle
}

saved_by_first_task() { find slurm/shards/1/.mazegrade -name '*.json' 2>/dev/null | wc -l; }
first_task_has_begun() { [ "$(saved_by_first_task)" -ge 3 ]; }

start_cluster
export TMPDIR=$work/tmp
mkdir -p "$work/a teacher's course/class"
cd "$work/a teacher's course"
for copy in $(seq 60); do
    for sample in "$samples"/*; do
        cp -r "$sample" "class/$copy-$(basename "$sample")"
    done
done
echo "seed = 77" >"my rubric.toml"

"$mazegrade" kit slurm class --shards 9 --cpus 1 -- --rubric "my rubric.toml"
array=$(bash slurm/submit.sh | sed -n 's/^Grading is job \([0-9]*\)\.$/\1/p')

wait_until first_task_has_begun
scontrol requeue "${array}_1"
[ ! -e slurm/shards/1/results.json ] || { echo "the first task finished before it could be killed" >&2 && exit 1; }
echo "Killed and requeued task 1, which had saved $(saved_by_first_task) marks."
wait_until queue_is_empty

grep "already marked" "slurm/logs/grade-${array}_1.log"
"$mazegrade" grade class --rubric "my rubric.toml" --out local >/dev/null
diff --recursive --exclude=.mazegrade local marks
[ -z "$(ls -A "$TMPDIR")" ] || { echo "a task left a temporary folder" >&2 && exit 1; }
echo "The Slurm run equals the local run, for $(find class -mindepth 1 -maxdepth 1 | wc -l) submissions."
