#!/usr/bin/env bash
# Runs bitgrid-mpi over TCP on three hosts, and compares its results with those of bitgrid.
#
# Each host is a network namespace with a name of its own, so MPI takes it for another machine. A
# bridge in a fourth namespace joins them, and nothing else. It needs root, iproute2 and Open MPI.
set -euo pipefail

if [ $# != 1 ] || [ ! -x "$1/bitgrid-mpi" ] || [ "$(id -u)" != 0 ]; then
    echo "usage, as root: $0 FOLDER, which has bitgrid and bitgrid-mpi" >&2
    exit 2
fi
PATH=$(cd "$1" && pwd):$PATH
prefix=bitgrid-$$
subnet=198.18.0 # Host N has the address that ends in N, and runs rank N - 1.
namespaces=()
scratch=$(mktemp -d)

clean_up() {
    local namespace
    for namespace in "${namespaces[@]}"; do
        ip netns pids "$namespace" | xargs -r kill -KILL || true
        ip netns delete "$namespace"
    done
    rm -r "$scratch"
}
trap clean_up EXIT

fail() {
    echo "FAILED: $*" >&2
    cat errors >&2
    exit 1
}

make_hosts() {
    local name host
    for name in switch 1 2 3; do
        ip netns add "$prefix-$name"
        namespaces+=("$prefix-$name")
    done
    ip -n "$prefix-switch" link add name switch up type bridge
    for host in 1 2 3; do
        ip -n "$prefix-switch" link add "port$host" type veth peer name eth0 netns "$prefix-$host"
        ip -n "$prefix-switch" link set "port$host" master switch up
        ip -n "$prefix-$host" address add "$subnet.$host/24" dev eth0
        ip -n "$prefix-$host" link set eth0 up
        ip -n "$prefix-$host" link set lo up
    done
    # It stands in for ssh. The folder "local" is each host's own disk.
    cat >login <<END
#!/bin/sh
host=\${1##*.}
shift
exec ip netns exec $prefix-\$host unshare --uts --mount \\
    sh -c "hostname host\$host && mount -t tmpfs disk '$scratch/local' && exec env \$*"
END
    chmod +x login
    mkdir local
}

# Starts bitgrid-mpi in the background, and sets `launcher` to mpirun's process id.
start() {
    ASAN_OPTIONS=detect_leaks=0 ip netns exec "$prefix-1" mpirun --allow-run-as-root \
        --host "$subnet.1,$subnet.2,$subnet.3" --bind-to none -x PATH -x ASAN_OPTIONS \
        --mca plm_rsh_agent "$scratch/login" --mca plm_rsh_no_tree_spawn 1 \
        --mca pml ob1 --mca btl self,tcp bitgrid-mpi "$@" --threads 1 >spread 2>errors &
    launcher=$!
}

# Waits until a command succeeds. The limit is there to catch a hang, not to time anything.
await() {
    local limit=$((SECONDS + 60))
    until "$@"; do
        [ $SECONDS -lt $limit ] || fail "waited a minute for: $*"
        sleep 0.01
    done
}

has_ended() { ! kill -0 "$1" 2>/dev/null; }
is_idle() { [ -z "$(ip netns pids "$prefix-$1")" ]; }
sent_by() { ip netns exec "$prefix-$1" cat /sys/class/net/eth0/statistics/tx_bytes; }
rank_on() { ip netns pids "$prefix-$1" | grep -Fx "$(pgrep -x bitgrid-mpi)"; }
without_timings() { sed -E 's/"(seconds|[a-z_]*_per_second|threads|engine|isa)": [^,}]*//g' "$1"; }

finish() {
    local status=0 host
    await has_ended "$launcher"
    wait "$launcher" || status=$?
    [ $status = "$1" ] || fail "the exit status is $status, not $1"
    for host in 1 2 3; do await is_idle $host; done
}

expect_results_of() {
    bitgrid "$@" --quiet >alone
    without_timings alone | grep '[0-9]' >/dev/null || fail "nothing to compare for: $*"
    cmp <(without_timings alone) <(without_timings spread) || fail "other results for: $*"
}

# Sets `sent` to the bytes that the last host has sent for a command, beyond the `overhead`.
count_bytes() {
    local before
    before=$(sent_by 3)
    start "$@"
    finish 0
    sent=$(($(sent_by 3) - before - overhead))
}

# The last host must send at least the number of bytes that comes first.
compare() {
    count_bytes "${@:2}"
    [ "$sent" -ge "$1" ] || fail "host 3 sent only $sent bytes"
    expect_results_of "${@:2}"
    echo "same, and host 3 sent $sent bytes: ${*:2}"
}

# On a torus a rank sends two rows for each generation.
compare_board() {
    compare $((2 * $3 * $1 / 8)) run --size "$1x$2" -g "$3" --density 0.4 --json "${@:4}"
}

# Each of these has a number that can be raised to extend it, which goes last.
board=(run --size 4096x1000 --rule 345/2/4 --density 0.4 --json -g)
job=(mines stats --level expert --json --count)

# Starts a command that will not end by itself, and waits for its first checkpoint.
start_endless() {
    rm -f kept*
    start "$@" 1e12 --checkpoint kept --checkpoint-every 0.5
    await test -e kept
}

# Asking for too little is refused with a message that tells how far the checkpoint has come.
expect_to_continue() {
    local reached
    reached=$(bitgrid "$@" 1 --checkpoint kept 2>&1 | grep -Po 'has (run|reached) \K[0-9,]+' | tr -d ,) ||
        true
    [ -n "$reached" ] || fail "the checkpoint has no work in it"
    start "$@" $((reached + 100)) --checkpoint kept
    finish 0
    expect_results_of "$@" $((reached + 100))
    echo "same, when continued from $reached: $*"
}

kill_a_rank() {
    start_endless "${@:2}"
    kill -KILL "$(rank_on "$1")"
    finish 137
    grep -q "rank $(($1 - 1)) .* signal 9" errors || fail "the dead rank is not named"
    expect_to_continue "${@:2}"
}

interrupt() {
    start_endless "$@"
    kill -USR1 "$launcher"
    finish 138
    grep -q "saved in kept" errors || fail "no word of the checkpoint"
    expect_to_continue "$@"
}

# Lets the rank on host 2 run for a fifth of the time.
pause_a_rank() {
    local rank
    start "$@"
    await rank_on 2 >/dev/null
    rank=$(rank_on 2)
    while kill -STOP "$rank" 2>/dev/null; do
        sleep 0.2
        kill -CONT "$rank" 2>/dev/null || true
        sleep 0.05
    done
    finish 0
    expect_results_of "$@"
    echo "same: $*"
}

# Rank 0 is in the folder as this script sees it, and the others are on their own disks.
save_without_a_shared_disk() {
    start "${board[@]}" 20 --checkpoint local/kept
    finish 0
    start "${board[@]}" 40 --checkpoint local/kept -o local/spread.bgs
    finish 0
    grep -q "does not share" errors || fail "the hosts share their disks"
    expect_results_of "${board[@]}" 40 -o alone.bgs
    cmp alone.bgs local/spread.bgs
    echo "same: ${board[*]} 40"
}

cd "$scratch"
make_hosts
overhead=0
count_bytes census --soups 1
overhead=$((sent * 9 / 10)) # It varies a little.

echo "-- Boards"
compare_board 4096 3001 500
compare_board 1000000 300 40 # MPI sends messages this long by another protocol.
compare_board 4096 1000 300 --rule 'Star Wars'
compare_board 4096 1000 300 --rule B2-a/S12
compare_board 4096 1000 300 --noise 1e-3 --synchrony 0.9

echo "-- Jobs"
compare 5000 census --soups 2e4 --json
compare 5000 sweep --size 16,32 --runs 1e5 --rule B3/S23 --rule B2-a/S12 -g 200
compare 5000 measure --size 32,64 --noise 0,1e-3 --runs 2e4 -g 100 --of live,entropy

echo "-- No shared disk"
save_without_a_shared_disk

echo "-- A rank that keeps pausing"
pause_a_rank "${board[@]}" 2000
pause_a_rank census --soups 2e4 --json

echo "-- A rank that is killed"
kill_a_rank 3 "${board[@]}"
kill_a_rank 2 "${job[@]}"
kill_a_rank 1 "${job[@]}"

echo "-- A slow link, and SIGUSR1"
tc -n "$prefix-3" qdisc add dev eth0 root tbf rate 1mbit burst 4kb latency 1s
compare_board 4096 1000 300
compare 5000 census --soups 2e4 --json
interrupt run --size 32768x64 --density 0.4 --json -g
interrupt "${job[@]}"

echo "hosts: all is the same"
