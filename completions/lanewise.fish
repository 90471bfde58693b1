# Completion in fish for a tool of lanewise. It is installed under the name of each.

function __lanewise_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    if string match -qr -- '^--[^=]+=' "$typed"
        set -l parts (string split -m 1 = -- "$typed")
        set -l lines ($words[1] --complete $words[2..] $parts 2>/dev/null)
        test "$lines[1]" = :files; and set lines (__fish_complete_path "$parts[2]")
        string join \n -- $parts[1]=$lines
        return
    end
    set -l lines ($words[1] --complete $words[2..] "$typed" 2>/dev/null)
    test "$lines[-1]" = :files; and set lines (string match -v :files -- $lines) (__fish_complete_path "$typed")
    string join \n -- $lines
end

complete -c (basename (status filename) .fish) -f -a '(__lanewise_complete)'
