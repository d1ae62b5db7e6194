#!/bin/bash
# This version opens a copy of what an earlier one wrote, and goes on with it: open.sh 0.1.0
# shellcheck source=tests/releases/promises.sh
source "$(dirname "$(readlink -f "$0")")/promises.sh"

cp -r "$root/tests/releases/$1/." .
# shellcheck source=tests/releases/0.1.0/facts.sh
source facts.sh

# Hashes the base64 values, after a byte that tells a leaf from a node, as RFC 6962 does.
merkle_hash() {
  { printf %b "$1" && printf '%s\n' "${@:2}" | base64 -d; } |
    sha256sum | head -c 64 | tr a-f A-F | basenc -d --base16 | base64
}

# The first event's proof must lead to the root in the receipt. All its siblings are to its right.
check_proof() {
  local origin size signed_root branch proof hash sibling
  { read -r origin && read -r size && read -r signed_root; } <"$1"
  branch=/games/$(cut -d / -f 2 <<<"$origin")/branches/${origin##*/}
  proof=$(api "$branch/proofs/inclusion?position=1&size=$size")
  hash=$(merkle_hash '\x00' "$(jq -r .leaf.bytes <<<"$proof")")
  for sibling in $(jq -r '.proof[]' <<<"$proof"); do
    hash=$(merkle_hash '\x01' "$hash" "$sibling")
  done
  expect "the root of $origin" "$signed_root" "$hash"
  expect "the checkpoint of $origin" "$(<"$1")" "$(jq -r .checkpoint.note <<<"$proof")"
}

# verify ARCHIVE GAME: prints the findings.
verify() {
  "$program" verify "$1" --key "$verifier_key" --receipt "receipts/$2.txt" --json
}

check_retry() {
  local reply
  reply=$(api "$in_play/actions" -d "$retry_body" -H "Idempotency-Key: $retry_key")
  expect "a retry" "$retry_gave" "$(jq -c '[.action.id, .head]' <<<"$reply")"
}

# The server rolls from the seed that it committed to then, and the old receipt covers the start.
check_play_goes_on() {
  local action
  for action in '{"do": "turn"}' '{"do": "initiative", "source": "server", "choice": "fire-first"}' \
    '{"do": "end"}'; do
    api "$in_play/actions" -d "$action" >/dev/null
  done
  api "$in_play/export?format=archive" --output longer.adjutant
  verify longer.adjutant "$(cut -d / -f 3 <<<"$in_play")" >findings
  jq --exit-status '.receipts_held == 1 and .dice_checked >= 4' findings || fail "$(<findings)"
}

"$program" check --data data
serve data
check_promises <promises.tsv
for receipt in receipts/*; do
  check_proof "$receipt"
done
check_retry
check_play_goes_on
stop_server
"$program" check --data data

for archive in archives/*; do
  expect "$archive" 1 "$(verify "$archive" "$(basename "$archive" .adjutant)" | jq .receipts_held)"
  "$program" import "$archive" --data imported
done
serve imported
# An archive holds a game, but not its members or the club's shelves.
check_promises < <(grep -P '^owner\t/games/' promises.tsv)
