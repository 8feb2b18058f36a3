# The lines that the manual tells solvers to add work in real programs, and are the ones that the
# command shows.
if ! command -v javac >/dev/null || ! command -v g++ >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq default-jdk-headless g++ >/dev/null
fi
root=$PWD
game=$root/examples/late-end.txt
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
line_in() { grep -A1 -xF "\`\`\`$2" "$root/docs/$1" | tail -n 1; }

# Takes the language, its source file, the command that compiles it and the command that runs it.
check() {
  local language=$1 source=$2 compile=$3 run=$4 line
  line=$(line_in testing-solutions.md "$language")
  [ "$line" = "$(line_in testing-solutions.ko.md "$language")" ]
  exits 2 "$STACKLOOP" trace --rules 17837 --compare /dev/null "$game"
  says "$line"

  LINE=$line awk '/LOG THE STATE/ { $0 = "        " ENVIRON["LINE"] } 1' \
    "$root/tests/solutions/$source" >"$source"
  $compile "$source"
  $run <"$game" >/dev/null 2>log.txt
  exits 0 "$STACKLOOP" trace --rules 17837 --compare log.txt "$game"
  says 'as far as turn 1,000.'

  # This slip is no known misreading: only two pieces are ever reversed.
  sed -i -E -e 's/== 1:$/== 1 and len(moving) == 2:/' \
    -e 's/== 1\) /== 1 \&\& moving.size() == 2) /' "$source"
  $compile "$source"
  exits 1 "$STACKLOOP" stress --rules 17837 --count 0 --shrink-seconds 1 -- $run
  says 'On red, the order of the pieces that moved'
  echo "$language: ok"
}

check python solution.py 'python3 -m py_compile' 'python3 solution.py'
check java Main.java javac 'java Main'
check cpp solution.cpp g++ ./a.out
