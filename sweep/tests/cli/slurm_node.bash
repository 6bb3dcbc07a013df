# A real one-node Slurm, in a private folder and bound to loopback, with arrays of at most three tasks.

is_idle() {
    [ "$(sinfo -h -o %T 2>/dev/null)" = idle ]
}

# The daemons listen on what the host's name resolves to.
can_start_slurm() {
    hash slurmctld slurmd sbatch munged 2>/dev/null && [[ $(getent ahostsv4 "$(hostname)" | head -1) == 127.* ]]
}

slurm_start() {
    local folder host user port=$((20000 + RANDOM % 5000 * 2))
    host=$(hostname -s)
    user=$(id -un)
    folder=$(mktemp -d)
    chmod 755 "$folder"
    mkdir "$folder/state" "$folder/spool"
    export SLURM_CONF=$folder/slurm.conf
    cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$user
SlurmdUser=$user
AuthInfo=socket=$folder/munge.sock
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/controller.pid
SlurmdPidFile=$folder/node.pid
SlurmctldLogFile=$folder/controller.log
SlurmdLogFile=$folder/node.log
ProctrackType=proctrack/linuxproc
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
SlurmdParameters=config_overrides
MaxArraySize=3
NodeName=$host NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes=ALL Default=YES State=UP
PartitionName=closed Nodes=ALL State=DOWN
END
    mungekey -c -k "$folder/munge.key"
    munged -F --socket="$folder/munge.sock" --key-file="$folder/munge.key" --pid-file="$folder/munge.pid" \
        --seed-file="$folder/munge.seed" --origin=127.0.0.1 >"$folder/munge.log" 2>&1 3>&- &
    echo $! >>"$folder/daemons"
    eventually test -S "$folder/munge.sock"
    for daemon in slurmctld slurmd; do
        "$daemon" -D >/dev/null 2>&1 3>&- &
        echo $! >>"$folder/daemons"
    done
    eventually is_idle
}

queue_is_empty() {
    [ -z "$(squeue -h)" ]
}

slurm_stop() {
    [ -n "${SLURM_CONF:-}" ] || return 0
    local folder=${SLURM_CONF%/*}
    while read -r pid; do
        kill "$pid" && eventually is_gone "$pid"
    done < <(tac "$folder/daemons")
    rm -r "$folder"
}
