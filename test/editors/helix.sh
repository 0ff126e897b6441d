# Helix has no headless mode, so this types into it and reads its screen. The argument is a socket for tmux.
set -euo pipefail
socket=$1
terminal() { tmux -S "$socket" -u "$@"; }
trap 'terminal kill-server 2>/dev/null || true' EXIT

screen_holds() { terminal capture-pane -p | grep -qE "$1"; }
screen_lacks() { ! screen_holds "$1"; }
await() {
  for _ in $(seq 1200); do
    "$@" && return
    sleep 0.1
  done
  echo "helix: never true: $*" >&2
  terminal capture-pane -p >&2
  exit 1
}
# The status line counts the warnings.
await_findings() {
  if [ "$1" = 0 ]; then await screen_lacks "● [0-9]"; else await screen_holds "● $1 "; fi
}
offer_actions() {
  terminal send-keys g g ] d Space a
  await screen_holds "Ignore .* here"
}
fix_four() {
  for left in $(seq "$1" -1 $(($1 - 3))); do
    await_findings "$left"
    offer_actions
    terminal send-keys Enter
  done
  await_findings $(($1 - 4))
  terminal send-keys :write Enter
  await screen_holds written
}

terminal new-session -d -x 120 -y 40 hx a.tex
fix_four 4
terminal send-keys ":open a.md" Enter
fix_four 5

offer_actions
above=$(terminal capture-pane -p | sed "/project's word list/q" | grep -cE '(Change|Split) "' || true)
for _ in $(seq "$above"); do terminal send-keys Down; done
terminal send-keys Enter
await_findings 0
