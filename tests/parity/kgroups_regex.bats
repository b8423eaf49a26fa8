load ../lib/helpers

# same_verdicts: for each pattern on stdin.
same_verdicts() {
    local pattern
    cd "$(scratch)" || return
    cat >patterns
    (
        # shellcheck source=scripts/lib/java.bash disable=SC2153 # the helpers set ROOT
        source "$ROOT/scripts/lib/java.bash"
        use_kafka "$reference_version"
        java "${quick_jvm[@]}" -cp "$classpath" "$ROOT/tests/lib/Re2Verdicts.java" <patterns >apache 2>log
    )
    while IFS= read -r pattern; do
        kgroups --validate-regex="$pattern"
    done <patterns >ktools
    has_lines "$(wc -l <patterns)" apache
    diff apache ktools
}

@test "--validate-regex needs no broker, and an invalid pattern is an answer" {
    parity kgroups --validate-regex 'orders-.*'
    parity kgroups --validate-regex '(?=x)'
    assert_contains "$output" 'is invalid: invalid or unsupported Perl syntax.'
    exits 0 kgroups --validate-regex 'a**' --json
    assert_json "$output" '. == {regex: "a**", valid: false, reason: "invalid nested repetition operator"}'
}

@test "what RE2 lacks is invalid" {
    same_verdicts <<'EOF'
(?<!a)b
(?<=a)b
(?!a)b
(?>a)
(?#note)
(?x)a
(?i-s:a)(?U)b
(?i-)a
(a)\1
\12\0\8
\k<a>
a++
a*?
a{2}{3}
a{1001}
a{3,2}
a{,3}
a{01}
a{99999999999999999999}
(?P<a>x)(?<b>y)
(?P<a>x)(?P<a>y)
(?P<a-b>x)
(?P=a)
\Qa(\E*
\Z
\G
\h
\C
\e
\_
\é
\x{110000}
\x{41}\x41
\u0041
[\b]
[z-a]
[é-a]
[a-\d]
[]a]
[^]
[[:alpha:]][[:^word:]]
[[:alfa:]]
\pL\p{Lu}\P{^Greek}\p{Old_Italic}\p{Thai}\p{Any}
\p{greek}
\p{Grek}
\p{Alpha}
\p{IsLatin}
\p{L
a)
(a
a\
|*
^*
EOF
}

@test "random patterns get the same verdict" {
    # shellcheck disable=SC1003 # a lone backslash is one of the pieces
    local pieces=(a b z 0 1 7 é - ',' : '^' '$' . '|' '*' + '?' '(' ')' '(' ')' '[' ']' '[' ']' '{' '}' '\'
        '\d' '\b' '\x' '\Q' '\E' '\pL' '\p' '{2}' '{1,' '(?' '(?:' '(?i)' '(?P<n>' '(?<' '>' '[:' ':]'
        '[:digit:]' i) n length
    RANDOM=${SEED:-1}
    for ((n = 0; n < ${PATTERNS:-400}; n++)); do
        for ((length = RANDOM % 6; length >= 0; length--)); do
            printf %s "${pieces[RANDOM % ${#pieces[@]}]}"
        done
        echo
    done >"$(scratch)/random"
    same_verdicts <"$(scratch)/random"
}
