# The home folder starts empty, so the whole shell set-up lives here.
[[ $- == *i* ]] || return

PS1='\[\e[1;32m\]student@garden\[\e[0m\]:\[\e[1;34m\]\w\[\e[0m\]\$ '
shopt -s checkwinsize histappend
HISTCONTROL=ignoredups
HISTSIZE=5000
HISTFILESIZE=5000
PROMPT_COMMAND='history -a 2>/dev/null'

alias ls='ls --color=auto'
alias ll='ls -alF'
alias grep='grep --color=auto'

. /usr/share/bash-completion/bash_completion
complete -o default -C /opt/tfgarden/libexec/terraform terraform
complete -o default -C /opt/tfgarden/libexec/tofu tofu
complete -o default -C /opt/tfgarden/libexec/aws_completer aws

# Git's completion runs git, and those runs are not the learner's commands.
_complete_git_unlogged() {
  local TFGARDEN_COMMAND_LOG=
  declare -F __git_wrap__git_main >/dev/null || {
    . /usr/share/bash-completion/completions/git
    complete -o bashdefault -o default -o nospace -F _complete_git_unlogged git
  }
  __git_wrap__git_main "$@"
}
complete -o bashdefault -o default -o nospace -F _complete_git_unlogged git

if [[ -r /opt/tfgarden/guest/prompt-marks.bash ]]; then . /opt/tfgarden/guest/prompt-marks.bash; fi
