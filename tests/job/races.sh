#!/usr/bin/env bash
# Takes the program down each of its threaded paths, for `./dev races`. The program is built with
# ThreadSanitizer, which ends it with a report if two threads race. It forgets an access after
# much further work on that thread, so each board is small, though large enough for three threads.
set -euo pipefail

program=$1
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"

# The sanitizer sees neither generated code nor loads and stores of more than 16 bytes, so the
# kernels are the scalar ones.
check() {
    echo "bitgrid $*"
    "$program" "$@" --threads 3 --isa scalar --quiet >output
}

check_soup() {
    check run --density 0.4 "$@"
}

# Checkpoints are frequent, so that they are saved while the other threads work.
check_job() {
    rm -f job.kept
    check "$@" --checkpoint job.kept --checkpoint-every 0.01
}

# The dense engine: bands, with a twist and with more states; folded bands; panels; chance.
check_soup --size 8192x384 -g 12 --engine dense -o board.png
check_soup --rule 'B2/S345/4:K4096*,384' -g 6 --engine dense --series counts.csv
check_soup --size 128x3000 -g 100 --engine dense
check_soup --size 4000000x3 -g 4 --engine dense
check_soup --size 2048x256 -g 6 --noise 0.01 --synchrony 0.9 --engine dense

# Tiles, with enough of them awake for three threads, and the range engine.
check_soup --size 1300 -g 8 --engine tiles --series counts.csv
check_soup --rule B3/S23:C1300,1300 -g 4 --engine tiles
check_soup --size 1300 -g 4 --engine tiles --rule 'Star Wars'
check_soup --size 700 -g 3 --rule Bosco
check_soup --size 700 -g 3 --rule R3,C4,M1,S8..14,B9..12,NC

# Jobs. One with a single large board gives its threads to that board.
check_job sweep --size 16,48 --runs 300 -g 200 -o rows.csv
check_job sweep --rules B3/S23..B2-a345/S234 --sample 12 --size 16 --runs 4 -g 50 --summary
check_job sweep --rule Bosco --size 48 --runs 12 -g 10
check_job sweep --size 8192x384 --runs 1 -g 6
check_job sweep --exhaustive --size 5x4
check_job measure --size 32,300 --noise 0,0.01 --runs 24 -g 12 --of live,entropy,damage,extent
check_job measure --size 8192x384 --runs 1 -g 4 --of live,activity,entropy,damage
check_job census --soups 150
check_job census --soups 100 --rule B3/S2-i34q
check_job identify --box 4x3 -g 200
printf 'xq4_153\nxp2_7\nxs4_33\n%.0s' {1..200} >codes.txt
check_job identify --each codes.txt

check mines generate --count 3000 --play mixed -o games.txt
check mines generate --level beginner --count 300 --no-guess --repair
check mines judge games.txt --csv
check_job mines stats --count 20000 --json
check_job mines stats games.txt
check_job mines solve --level beginner --count 600 --strategy best --save-games played.txt
check_job mines sweep --size 9,16 --density 0.1,0.15 --count 200

check bench --size 8192x384 -g 4 --repeat 1
