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

# Every system's rules may have changed since. Each game still exports as the battle that was
# played, under the options that it then had, and takes another turn.
check_every_game() {
  local game main standing='[.options, [.units[] | {id, figures, status, counters}]]'
  for game in $(api /games | jq -r '.items[].id'); do
    main=/games/$game/branches/main
    expect "the export of $game" "$(api "$main/state" | jq -cS "$standing")" \
      "$(api "$main/export?format=battle" | "$program" replay - --json | jq -cS "$standing")"
    expect "the next turn of $game" "$(api "$main/state" | jq '.turn + 1')" \
      "$(api "$main/actions?state=true" -d '{"do": "turn"}' | jq .state.turn)"
  done
}

# The old games are listed with their players, and the club's own log begins beside what was there.
check_club_goes_on() {
  local game=${in_play%/branches/*} person trail
  trail=$(api /club/trail | jq '.items | length')
  expect "the old players" '["Ann british","Bob american"]' \
    "$(api "$game" | jq -c '[.players[] | "\(.name) \(.side)"]')"
  expect "the search" "$game" "/games/$(api '/games?q=Fife%20%26%20Drum&player=Ann' | jq -r '.items[].id')"
  person=$(api /people -d '{"name": "Cat"}' | jq -r .id)
  api "$game/members/$person" -X PUT -d '{"side": "british"}' >/dev/null
  api "$game" -X PATCH -d '{"title": "Renamed"}' >/dev/null
  expect "the club's trail" $((trail + 3)) "$(api /club/trail | jq '.items | length')"
  expect "the games" "$(find archives -type f | wc -l)" "$(api /games | jq '.items | length')"
  check_promises <promises.tsv
}

# A photo's address ends in its hash. Release 0.1.0 had none.
check_photo() {
  [[ -z ${photo:-} ]] || expect "the photo" "${photo##*/}" "$(api "$photo" | sha256sum | head -c 64)"
}

"$program" check --data data
serve data
check_promises <promises.tsv
check_photo
for receipt in receipts/*; do
  check_proof "$receipt"
done
check_retry
check_club_goes_on
check_play_goes_on
stop_server
"$program" check --data data

if [[ -e backup.zip ]]; then
  "$program" restore backup.zip --data restored
  serve restored
  check_promises <promises.tsv
  check_photo
fi

for archive in archives/*; do
  expect "$archive" 1 "$(verify "$archive" "$(basename "$archive" .adjutant)" | jq .receipts_held)"
  "$program" import "$archive" --data imported
done
serve imported
# An archive holds a game, but not its members or the club's shelves.
check_promises < <(grep -P '^owner\t/games/' promises.tsv)
check_photo
check_every_game
