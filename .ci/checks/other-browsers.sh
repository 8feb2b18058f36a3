# Builds the page anew, and runs all of its tests in Firefox and in WebKit.
if ! { command -v firefox-esr && command -v WebKitWebDriver && command -v xvfb-run; } >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    firefox-esr webkit2gtk-driver xvfb xauth >/dev/null
fi
[ -d .ci/web/node_modules ] || npm ci --prefix .ci/web --no-audit --no-fund

export PAGE=$PWD/target/stackloop.html
web/build.sh "$PAGE"
tests=(node --test --test-concurrency=1 .ci/web/page/*.test.mjs)
BROWSER=firefox "${tests[@]}"
# WebKit has no headless mode.
BROWSER=webkit xvfb-run --auto-servernum --server-args='-screen 0 1400x1000x24' "${tests[@]}"
