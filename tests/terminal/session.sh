# shellcheck shell=sh
# A shell in tmux, in a scratch folder that holds $CORELAB, for the checks that need a real terminal.

command -v tmux >/dev/null || { apt-get update -qq && apt-get install -y -qq tmux; } >/dev/null

scratch=$(mktemp -d)
export HOME="$scratch" XDG_DATA_HOME="$scratch/data" LC_ALL=C.UTF-8
cp "$CORELAB" "$scratch/corelab"

terminal() {
    tmux -S "$scratch/socket" -f /dev/null "$@"
}
trap 'terminal kill-server 2>/dev/null; rm -rf "$scratch"' EXIT

keys() {
    terminal send-keys "$@"
}

start() {
    keys "clear; ./corelab $1; echo \"exit code \$?\"" Enter
}

expect() {
    for _ in $(seq 100); do
        terminal capture-pane -p -J | grep -qF -- "$1" && return
        sleep 0.1
    done
    echo "The screen never showed: $1" >&2
    terminal capture-pane -p >&2
    exit 1
}

quit() {
    keys q
    expect "exit code 0"
}

terminal new-session -d -x 80 -y 24 -c "$scratch" sh
