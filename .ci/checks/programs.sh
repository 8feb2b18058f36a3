# Each faulty program of the shared cases is caught, and is told what is wrong with it.
cases=$PWD/../shared/cases/programs
[ -d "$cases" ] || { echo 'skipped: there is no ../shared/cases/programs'; exit 0; }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Runs a command into out.txt, and fails unless it exits with this status.
exits() {
  local wanted=$1 status=0
  shift
  "$@" >out.txt 2>&1 || status=$?
  [ "$status" = "$wanted" ] || { cat out.txt; echo "exit status $status, not $wanted: $*"; exit 1; }
}
says() { grep -qF -- "$1" out.txt || { cat out.txt; echo "missing: $1"; exit 1; }; }
avoids() { ! grep -F -- "$1" out.txt || exit 1; }
stress() {
  exits 1 "$STACKLOOP" stress --rules 17837 --count 0 --shrink-seconds "${2:-0}" -- python3 "$cases/$1.py"
}
compare() {
  python3 "$cases/$1.py" <"$cases/$1.in" >/dev/null 2>log.txt
  exits 1 "$STACKLOOP" trace --rules 17837 --compare log.txt "$cases/$1.in"
}

stress last-move
says 'expected: 1000'
says 'actual:   -1'

fails_a_test() {
  for input in "$2"/*.in; do
    python3 "$cases/$1.py" <"$input" 2>/dev/null | cmp -s - "${input%.in}.out" || return 0
  done
  echo "$1 passes $2"
  return 1
}
for seed in 1 2 3 4 5; do
  exits 0 "$STACKLOOP" suite --rules 17837 --seed "$seed" -o "seed-$seed"
  fails_a_test index-wraps "seed-$seed"
done

compare carried-then-blocked
says 'that of piece 3 in turn 5. The rule that applies is `blocked`'

compare headings-from-0
says 'count directions from 0'

compare lost-piece
says 'lists 3 pieces of 4'
avoids 'has no heights'

stress logs-each-move 2
says 'a state for each move'
says 'On red, the order of the pieces that moved'

exits 0 "$STACKLOOP" trace --rules 17780 --compare "$cases"/right-log-turn-1.{log,in}

stress same-output
avoids 'same output'

stress noisy-and-wrong
says 'There seem to be debug prints'
says 'wrong answer'

stress unseen-byte
says 'a byte order mark'
says 'the answers are otherwise right'
avoids 'first move'

field=$cases/../field
PATH=$(dirname "$STACKLOOP"):$PATH \
  exits 0 "$STACKLOOP" stress --rules 17837 --count 0 -j 2 -- sh "$field/fixed-file.sh"
says 'went on with one thread'

cc -O1 -o long-prints "$field/long-prints.c"
exits 1 "$STACKLOOP" stress --rules 17837 --count 0 --shrink-seconds 0 -- ./long-prints
says 'likely mistake: red is ignored after a bounce'

exits 1 "$STACKLOOP" trace --rules 17837 --compare "$field"/exactly-four.{log,in}
says 'the answer is 2, not 3'
