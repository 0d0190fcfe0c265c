# OSC 133 marks tell the keeper when a command starts (C), when it ends (D), and that a prompt is up (A).
__tfgarden_marks() {
  local status=$? start='\e]133;C\a' more='\[\e]133;A;k=s\a\]'
  [[ ${PS0-} == *"$start"* ]] || PS0=${PS0-}$start
  [[ ${PS2-} == *"$more"* ]] || PS2=$more${PS2-}
  # To the terminal, even after `exec >log`.
  printf '\e]133;D;%d\a\e]133;A\a' "$status" >/dev/tty
  return "$status"
}

# `PROMPT_COMMAND=...` replaces only element 0. The redirection keeps the hook out of `set -x` traces.
PROMPT_COMMAND[133]='{ __tfgarden_marks; } 2>/dev/null'
