# The manual's recipes for online-judge-tools and for Kattis work as they are written.
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
# setuptools supplies distutils, which oj imports and Python 3.12 lacks.
python3 -m venv tools
tools/bin/pip install --quiet online-judge-tools==11.5.1 online-judge-api-client==10.10.1 \
  setuptools==75.8.0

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

recipe '### Kattis' >validator
chmod +x validator
status_on() { ./validator >/dev/null && echo 0 || echo $?; }
[ "$(status_on <"$root/examples/late-end.txt")" = 42 ]
[ "$(head -n 5 "$root/examples/late-end.txt" | status_on)" = 43 ]
