# The prompt and the progress bar, in a real terminal.

load ../lib/helpers
load ../lib/producing

# start_typing COLUMNS ARGUMENTS: after kproduce, the shell says how it ended.
start_typing() {
    open_terminal "$1" 30
    type_line "run() { clear; kproduce -b $BROKER -t $topic \"\$@\"; echo \"status \$?\"; }"
    type_line "run $2"
}

bar_lines() {
    screen | grep -c '[0-9]%'
}

@test "each typed line gets a prompt and arrives at once" {
    make_topic
    start_typing 80 ''
    wait_until prints '>' screen
    type_line one
    wait_until has_records 1
    wait_until prints $'>one\n>' screen
    press C-d
    wait_until prints $'>one\n>\nstatus 0\n$' screen
}

@test "there is no prompt unless both stdin and stdout are a terminal" {
    make_topic
    start_typing 80 '<<<one'
    wait_until prints $'status 0\n$' screen
    type_line 'run >out'
    type_line two
    wait_until has_records 2
    refute_contains "$(<out)" '>'
}

@test "a line that the terminal cut short is refused" {
    make_topic
    start_typing 200 ''
    wait_until prints '>' screen
    type_line "$(repeated x 5000)"
    wait_until screen_shows 'line 1 may have been cut short' 'status 1'
    assert_equal "$(stored .)" ''
}

@test "the progress bar follows a resize on one line, and leaves the terminal as it was" {
    make_topic
    seq 100000 >input
    start_typing 100 '--rate 2000 input'
    wait_until screen_shows '[#' ' left' ' records' '/s'
    resize_terminal 20 30
    wait_until eval '[[ $(screen) =~ ^\ *[0-9]+%\ +[0-9ms]+\ left$ ]]'
    resize_terminal 100 30
    wait_until screen_shows '[#'
    assert_equal "$(bar_lines)" 1
    press C-c
    wait_until screen_shows 'Resume from line'
    assert_matches "$(screen)" $'^kproduce: stopped by a signal\nkproduce: [0-9]+ delivered, 0 failed, 0 unknown\nResume'
    assert_equal "$(bar_lines) $(terminal display-message -p '#{cursor_flag}#{wrap_flag}')" '0 11'
}

@test "a message does not mix with the progress bar" {
    make_topic max.message.bytes=1000
    { seq 500 && repeated x 2000 && echo && seq 500; } >input
    start_typing 200 '--rate 1000 input'
    wait_until screen_shows 'status 1'
    assert_matches "$(screen)" '^kproduce: line 501 of input: [^%]*, 1000'$'\n''kproduce: 1000 delivered'
    assert_equal "$(bar_lines)" 0
}
