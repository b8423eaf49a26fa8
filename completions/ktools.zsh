#compdef ktopics kgroups kproduce kconsume
# The tool itself names the candidates. Only ~ and plain variables are expanded: nothing is run.

local word typed=$PREFIX
local -a line reply match mbegin mend

for word in "${(@)words[1,CURRENT-1]}"; do
    if [[ $word == (#b)(\"|)\$(\{|)([[:IDENT:]]##)(\}|)(\"|) ]]; then
        line+=("${(P)match[3]}")
    else
        line+=("${${(Q)word}/#\~\//$HOME/}")
    fi
done
[[ $compstate[quote] == \' ]] || typed=${typed//(#b)\\(?)/$match[1]}
reply=("${(@f)$("$line[1]" __complete "${(@)line[2,-1]}" "$typed" </dev/null 2>/dev/null)}")

if [[ $reply[1] == files ]]; then
    compset -P '-[^=]#='
    _files
else
    shift reply
    compadd -S '' -- ${(M)reply:#*=}
    compadd -- ${reply:#*=}
    (( $#reply ))
fi
