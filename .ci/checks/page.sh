# Builds the page anew and tests it in Chromium, and holds the committed page to the command.
if ! command -v chromium >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium >/dev/null
fi
[ -d .ci/web/node_modules ] || npm ci --prefix .ci/web --no-audit --no-fund
(
  source web/toolchain.sh
  cargo clippy --locked -p stackloop-web --profile web --target $target -- -D warnings
)

fresh=$PWD/target/stackloop.html committed=$PWD/web/stackloop.html
web/build.sh "$fresh"
for page in "$fresh" "$committed"; do
  [ "$(wc -c <"$page")" -lt 1500000 ] || { echo "$page is not under 1.5 MB"; exit 1; }
done

export BROWSER=chromium
PAGE=$fresh node --test --test-concurrency=1 .ci/web/page/*.test.mjs
PAGE=$committed node --test .ci/web/page/verdicts.test.mjs
