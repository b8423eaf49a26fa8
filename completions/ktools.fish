# Fish completion for ktopics, kgroups, kproduce and kconsume. The tool itself names the candidates.

function __ktools_complete
    # Fish 4 can expand variables without running anything; fish 3 can only remove quotes.
    set -l words (commandline -xpc 2>/dev/null; or commandline -opc)
    set -l typed (commandline -ct | string unescape)
    set -l reply ($words[1] __complete $words[2..] "$typed" </dev/null 2>/dev/null)
    if test "$reply[1]" = files
        set -l lead (string match -r -- '^-[^=]*=' "$typed")
        printf '%s\n' "$lead"(__fish_complete_path (string replace -r -- '^-[^=]*=' '' "$typed"))
    else
        string join \n -- $reply[2..]
    end
end

for tool in ktopics kgroups kproduce kconsume
    complete --command $tool --erase
    complete --command $tool --no-files --arguments '(__ktools_complete)'
end
