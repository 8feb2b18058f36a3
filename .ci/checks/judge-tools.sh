# The manual's recipes for online-judge-tools and for Kattis work as they are written.
if ! command -v g++ >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq g++ >/dev/null
fi
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
# setuptools supplies distutils, which oj imports and Python 3.12 lacks.
python3 -m venv tools
tools/bin/pip install --quiet online-judge-tools==11.5.1 online-judge-api-client==10.10.1 \
  setuptools==75.8.0 problemtools==1.20260907

# The first block of shell under a heading of the manual.
recipe() {
  awk -v heading="$1" '$0 == heading { found = 1 } inside && /^```/ { exit }
    inside; found && /^```sh/ { inside = 1 }' "$root/docs/testing-solutions.md"
}

# oj asks PyPI for updates on every run, and has no flag against it. This is oj without that call.
mkdir bin
cat >bin/oj <<PYTHON
#!$scratch/tools/bin/python
from onlinejudge_command import main, update_checking
update_checking.run = lambda: True
main.main()
PYTHON
chmod +x bin/oj
ln -s "$STACKLOOP" bin/stackloop
export PATH="$scratch/bin:$PATH" XDG_CACHE_HOME=$scratch XDG_DATA_HOME=$scratch

recipe '### online-judge-tools' >recipe.sh
cp "$root/tests/solutions/solution.py" .
bash -e recipe.sh >out.txt || { tail out.txt; exit 1; }
grep -F "test success: $(find test -name '*.in' | wc -l) cases" out.txt
sed -i 's/>= 4/== 4/' solution.py
if bash -e recipe.sh >out.txt; then exit 1; fi
grep -F 'test failed' out.txt

mkdir -p game/submissions/{accepted,wrong_answer} game/problem_statement
echo '\problemname{Game}' >game/problem_statement/problem.en.tex
printf 'name: Game\nlicense: cc0\nrights_owner: stackloop\n' >game/problem.yaml
cp "$root/tests/solutions/solution.cpp" game/submissions/accepted
sed 's/>= 4/== 4/' "$root/tests/solutions/solution.cpp" >game/submissions/wrong_answer/exact.cpp
recipe '### Kattis' | bash -e
# The statement is the problem setter's own, and checking it needs LaTeX.
verify() { tools/bin/verifyproblem game -p config data validators submissions >out.txt 2>&1; }
verify || { cat out.txt; exit 1; }
grep -F '0 errors' out.txt
if grep -F 'No validator rejects' out.txt; then exit 1; fi
echo >>"$(find game/data/secret -name '*.in' -print -quit)"
if verify; then exit 1; fi
grep -F 'did not accept input' out.txt
