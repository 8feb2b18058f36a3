# The Coq proofs hold with no assumptions, and the proved checker agrees with the Rust one.
if ! command -v coqc >/dev/null || ! command -v make >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends coq make >/dev/null
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

if grep -nwE 'Admitted|admit|Axioms?|Parameters?|Conjecture|Unset|bypass_check' proofs/*.v; then
  exit 1
fi
make -C proofs -j2
python .ci/checks/proofs.py "$scratch"

# Input with no end is refused at once, whether it is one line, blank lines or an open certificate.
refuses() {
  local status=0
  timeout 20 proofs/verify - 2>"$scratch/error" || status=$?
  [ "$status" = 2 ] && grep -q 'no certificate ends within 65536 bytes' "$scratch/error"
}
refuses < <(yes | tr -d '\n')
refuses < <(yes '')
refuses < <(yes '{')

proofs/verify reports/records/certificates.json >/dev/null
proofs/verify tests/data/stored/*/certificates.json >/dev/null
if [ -d ../shared/cases ]; then
  "$STACKLOOP" prove ../shared/cases/{official,edges,random.txt} --cert - |
    proofs/verify - >/dev/null
fi
