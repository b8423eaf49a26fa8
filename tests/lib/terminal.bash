# A real terminal: one tmux pane on a server of the test's own.

# terminal TMUX_COMMAND...
terminal() {
    tmux -u -f /dev/null -S "$(scratch)/tmux" "$@" 3>&- 4>&-
}

# open_terminal [COLUMNS ROWS [COMMAND...]]: by default an interactive bash, whose prompt is "$ ".
open_terminal() {
    local command=("${@:3}")
    (($# > 2)) || command=(env 'PS1=$ ' HISTFILE=/dev/null INPUTRC=/dev/null bash --norc --noprofile)
    terminal new-session -d -x "${1:-120}" -y "${2:-40}" -c "$(scratch)" \
        env --default-signal "${command[@]}" \; set-option remain-on-exit on
    (($# > 2)) || wait_until screen_shows '$'
}

type_text() {
    terminal send-keys -l -- "$1"
}

# press KEY...: by tmux's names, such as Enter, Tab and C-c.
press() {
    terminal send-keys "$@"
}

type_line() {
    type_text "$1" && press Enter
}

# resize_terminal COLUMNS ROWS
resize_terminal() {
    terminal resize-window -x "$1" -y "$2"
}

# screen [-e]: what the terminal shows; -e keeps the colours.
# shellcheck disable=SC2120 # tests pass it
screen() {
    terminal capture-pane -p "$@"
}

# screen_shows PART...: for wait_until.
screen_shows() {
    assert_contains "$(screen)" "$@"
}

close_terminal() {
    [[ -S $(scratch)/tmux ]] || return 0
    terminal kill-server 2>/dev/null || true
    rm -f "$(scratch)/tmux"
}
