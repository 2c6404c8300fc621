# shellcheck shell=sh
# A shell in tmux, in a scratch folder that holds $CORELAB, for the checks that need a real terminal.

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

# The screen is wiped first, or the last program's words would pass for this one's.
start() {
    keys -R
    keys "clear; ./corelab $1; echo \"exit code \$?\"" Enter
}

# Waits until the command succeeds. Nothing waits a minute unless it fails.
await() {
    for _ in $(seq 600); do
        "$@" && return
        sleep 0.1
    done
    echo "This never came true: $*" >&2
    terminal capture-pane -p >&2
    exit 1
}

screen_shows() {
    terminal capture-pane -p -J | grep -qF -- "$1"
}

expect() {
    await screen_shows "$1"
}

# `icanon` while the terminal gathers lines, and `-icanon` while a program reads keys.
mode_is() {
    stty -a -F "$(terminal display-message -p '#{pane_tty}')" | grep -qF -- " $1 "
}

quit() {
    keys q
    expect "exit code 0"
}

terminal new-session -d -x 80 -y 24 -c "$scratch" sh
