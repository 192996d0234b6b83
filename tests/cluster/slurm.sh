#!/usr/bin/env bash
# Starts a one-node Slurm on loopback, runs the small config on it and locally, compares the data, and stops it.
# Needs Debian's slurm-wlm and munge, and: ./run pip install -e '.[slurm]'. Usage: slurm.sh [target]
set -euo pipefail
project=$(cd "$(dirname "$0")/../.." && pwd)
PATH=$PATH:/usr/sbin
for tool in munged slurmctld slurmd; do
    command -v $tool >/dev/null || { echo "$tool is missing: install slurm-wlm and munge" >&2; exit 1; }
done
target=${1:-report}
dir=$(mktemp -d)
host=$(hostname -s)
port=${SLURM_TEST_PORT:-16817}
daemons=()
export SLURM_CONF=$dir/slurm.conf

stop() {
    if ((${#daemons[@]})); then
        timeout -s KILL 10 scancel --me || true
        kill "${daemons[@]}" || true
        wait
    fi
    rm -rf "$dir"
}
trap stop EXIT

cat >"$SLURM_CONF" <<CONF
ClusterName=echodyn
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthType=auth/munge
AuthInfo=socket=$dir/munge.socket
StateSaveLocation=$dir/state
SlurmdSpoolDir=$dir/spool
SlurmctldPidFile=$dir/slurmctld.pid
SlurmdPidFile=$dir/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MinJobAge=3600
NodeName=$host NodeAddr=127.0.0.1 CPUs=$(nproc) RealMemory=16000
PartitionName=main Nodes=ALL Default=YES State=UP
CONF
mkdir "$dir/state" "$dir/spool" "$dir/bin"
# Inside a job the executor clears SLURM_CONF before it calls srun, which would then look for a system-wide cluster.
printf '#!/bin/sh\nSLURM_CONF=%q exec %q "$@"\n' "$SLURM_CONF" "$(command -v srun)" >"$dir/bin/srun"
chmod +x "$dir/bin/srun"
PATH=$dir/bin:$PATH
(umask 077 && head -c 128 /dev/urandom >"$dir/munge.key")
munged --foreground --force --key-file "$dir/munge.key" --socket "$dir/munge.socket" \
    --pid-file "$dir/munge.pid" --seed-file "$dir/munge.seed" &>"$dir/munge.log" &
daemons+=($!)
sleep 1
slurmctld -D &>"$dir/slurmctld.log" &
daemons+=($!)
slurmd -D -N "$host" &>"$dir/slurmd.log" &
daemons+=($!)
timeout -s KILL 60 bash -c 'until sinfo --noheader --format %t | grep -q idle; do sleep 1; done' ||
    { tail "$dir"/*.log >&2; exit 1; }

run() {
    timeout -s KILL 3600 snakemake "$target" --snakefile "$project/Snakefile" --configfile "$project/config/small.yaml" "$@"
}
run --directory "$dir/cluster" --profile "$project/profiles/slurm" --slurm-status-command squeue --slurm-no-account \
    --slurm-init-seconds-before-status-checks 3 --seconds-between-status-checks 3 --latency-wait 5 ||
    { find "$dir/cluster/.snakemake/slurm_logs" -name '*.log' | head -3 | xargs tail -n 30 >&2; exit 1; }
submitted=$(squeue --noheader --states COMPLETED | wc -l)
run --directory "$dir/local" --cores 2

checksums() { (cd "$1" && find results -name '*.csv' -o -name '*.npz' | sort | xargs sha256sum); }
diff <(checksums "$dir/cluster") <(checksums "$dir/local")
((submitted > 0))
echo "Slurm ran $submitted jobs, and all $(checksums "$dir/local" | wc -l) data files match the local run's."
