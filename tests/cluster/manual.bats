# The pages that need only a plain broker, on one broker and in turn, as a reader would follow them.
# Those on installing and security are in tests/security.

load ../lib/helpers
load ../lib/manual

setup_file() {
    start_cluster
}

setup() {
    mkdir -p "$XDG_CONFIG_HOME/ktools"
    printf 'default: local\nprofiles:\n  local:\n    bootstrap-servers: %s\n' "$BROKER" \
        >"$XDG_CONFIG_HOME/ktools/profiles.yaml"
    cd "$(scratch)" || return
    ln -s "$KTOOLS_BIN/.." build
}

watch_briefly() {
    spawn watch bash -c "exec $1"
    wait_until grep -q billing "$(stdout_of watch)" && signal INT watch && await watch 130
}

run_example() {
    case $1 in
    make\ * | export\ PATH=*) ;; # the harness has done that
    *--watch*) watch_briefly "$1" ;;
    kgroups\ --diagnose*) bash -c "$1" || (($? == 3)) ;; # the README's group is behind
    *) bash -o pipefail -c "${1//localhost:9092/$BROKER}" ;;
    esac
}

@test "the README" {
    run_page README.md
}

@test "the recipes" {
    run_page docs/recipes.md
}

@test "the page on ktopics" {
    run_page docs/ktopics.md
}

@test "the page on kconsume" {
    run_page docs/kconsume.md
}

@test "the page on kproduce" {
    run_page docs/kproduce.md
}

@test "the page on kgroups" {
    run_page docs/kgroups.md
}

@test "the page on diagnosing" {
    run_page docs/diagnose.md
}

@test "the page on profiles" {
    export HOME=$PWD
    page_block docs/profiles.md yaml >"$XDG_CONFIG_HOME/ktools/profiles.yaml"
    page_block docs/profiles.md properties >client.properties
    run_page docs/profiles.md
}
