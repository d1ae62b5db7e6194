# shellcheck shell=bash
# What make.sh and open.sh share.
# shellcheck source=tests/support/program.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/program.sh"

# serve DIRECTORY
serve() {
  start_server serve --data "$1"
  owner=$(<"$1/owner.token")
}

# api PATH [CURL ARG...]
api() {
  call_as "$owner" "$@"
}

# Holds the server to the lines of promises.tsv on standard input. A refusal is JSON like any reply.
check_promises() {
  local token path filter expected reply count=0
  while IFS=$'\t' read -r token path filter expected; do
    reply=$(call_as "${token/#owner/$owner}" "$path" 2>/dev/null) || true
    expect "$path: $filter" "$expected" "$(jq --raw-output --compact-output "$filter" <<<"$reply")"
    ((++count))
  done
  ((count > 0)) || fail "nothing was promised"
}
