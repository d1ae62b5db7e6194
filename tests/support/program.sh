# shellcheck shell=bash
# Sourced by the shell scripts that drive the real program: it moves to a scratch directory, which
# is also HOME, and gives them a server on loopback. Both are gone when the script ends.
set -euo pipefail
shopt -s inherit_errexit

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
program=$(realpath "${ADJUTANT_PROGRAM:-$root/build/adjutant}")
scratch=$(mktemp -d -t adjutant-test-XXXXXX)
server_pid=

clean_up() {
  stop_server || true
  rm -rf "$scratch"
}
trap clean_up EXIT

cd "$scratch" || exit
export HOME=$scratch
unset XDG_DATA_HOME

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# expect WHAT EXPECTED ACTUAL
expect() {
  [[ $3 == "$2" ]] || fail "$1"$'\n'"  expected: $2"$'\n'"  actual:   $3"
}

# start_server serve|demo [ARG...]: on a free port, which it leaves in server_port.
start_server() {
  stop_server
  : >"$scratch/server.out"
  "$program" "$@" --port 0 >"$scratch/server.out" 2>"$scratch/server.log" &
  server_pid=$!
  until [[ $(<"$scratch/server.out") =~ 127\.0\.0\.1:([0-9]+)$'\n' ]]; do
    kill -0 "$server_pid" 2>/dev/null || fail "the server did not start: $(<"$scratch/server.log")"
    sleep 0.05
  done
  server_port=${BASH_REMATCH[1]}
}

stop_server() {
  local pid=$server_pid
  server_pid=
  [[ -z $pid ]] || { kill "$pid" && wait "$pid"; }
}

# curl, which reaches that server whatever address it is given, and fails on an error status.
curl() {
  command curl --noproxy '*' --connect-to "::127.0.0.1:${server_port:?no server was started}" \
    --silent --show-error --fail-with-body "$@"
}

# call_as TOKEN PATH [CURL ARG...]: the path is under /api/v1.
call_as() {
  curl -H "Authorization: Bearer $1" "localhost/api/v1$2" "${@:3}"
}
