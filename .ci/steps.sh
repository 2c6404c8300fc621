# shellcheck shell=bash
# Timed steps, for .ci/run and .ci/platforms. Lanes of them may run side by side.

export CARGO_INCREMENTAL=0
TIMEFORMAT='%0R s, with %0U + %0S s of CPU'
logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT

# Shows a step's output when it ends, so that the lanes do not mix. After a failure, no lane starts another.
step() {
    [ ! -e "$logs/failed" ] || return 0
    local log=$logs/$BASHPID outcome=passed
    echo "== started: $*"
    { time "$@" >"$log" 2>&1 </dev/null; } 2>"$log.time" || { outcome=FAILED && echo "$*" >>"$logs/failed"; }
    printf '\n== %s\n%s\n== %s in %s: %s\n\n' "$*" "$(cat "$log")" "$outcome" "$(cat "$log.time")" "$*"
}

# Runs these functions side by side, and ends the script if a step of theirs failed.
lanes() {
    local lane started=()
    for lane in "${@:2}"; do
        "$lane" &
        started+=($!)
    done
    "$1"
    for lane in "${started[@]}"; do wait "$lane" || echo "a lane, outside its steps" >>"$logs/failed"; done
    if [ -e "$logs/failed" ]; then
        sed 's/^/FAILED: /' "$logs/failed"
        exit 1
    fi
}
