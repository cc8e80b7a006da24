#!/usr/bin/env bash
# in_firefox.sh COMMAND...: runs a test of the viewer in Firefox. To keep scripts/test short, it is
# skipped unless BROADSIDE_REQUIRE_TOOLS is 1, as it is in scripts/test-all.
set -euo pipefail

[[ ${BROADSIDE_REQUIRE_TOOLS:-} == 1 ]] || exit 77
if ! BROADSIDE_FIREFOX=$(command -v firefox-esr || command -v firefox); then
  echo "Firefox is not installed. scripts/test-all installs it." >&2
  exit 1
fi
export BROADSIDE_FIREFOX
# Even headless, Firefox has WebGL only with an X display.
exec xvfb-run --auto-servernum "$@"
