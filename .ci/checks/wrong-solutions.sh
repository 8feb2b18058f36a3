# The suite catches mutants, and a comparison names the right move for bugs that it was not tuned on.
if ! command -v javac >/dev/null || ! command -v g++ >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq default-jdk-headless g++ >/dev/null
fi
python -B .ci/checks/mutants.py "$STACKLOOP"
python -B .ci/checks/wrong_moves.py "$STACKLOOP"
