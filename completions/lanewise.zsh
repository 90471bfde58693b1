#compdef @tools@
# Completion in zsh for the tools of lanewise.

local -a before lines
local -i missed=1
before=("${(@Q)words[2,CURRENT-1]}")
if [[ $PREFIX == --*=* ]]; then
    before+=("${PREFIX%%=*}")
    compset -P 1 '*='
fi
lines=(${(f)"$(${~words[1]} --complete "${before[@]}" "$PREFIX" 2>/dev/null)"})
if [[ $lines[-1] == :files ]]; then
    lines[-1]=()
    _files && missed=0
fi
if (($#lines)); then
    lines=("${(@)lines/$'\t'/:}")
    _describe argument lines && missed=0
fi
return missed # If so, zsh tries its next way of matching.
