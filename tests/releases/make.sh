#!/bin/bash
# Has build/adjutant write the folder for its own version. README.md says what goes in it.
# shellcheck source=tests/releases/promises.sh
source "$(dirname "$(readlink -f "$0")")/promises.sh"

folder=$root/tests/releases/$("$program" --version | cut -d ' ' -f 2)
[[ ! -e $folder ]] || fail "$folder is there already, and a release's files never change"
mkdir -p release/{archives,receipts}
cd release || exit

units='[.units[] | "\(.id) \(.figures) \(.status)"] | join("; ")'

# promise PATH FILTER RESULT [TOKEN]
promise() {
  printf '%s\t%s\t%s\t%s\n' "${4:-owner}" "$1" "$2" "$3" >>promises.tsv
}

# fact NAME VALUE
fact() {
  printf '%s=%s\n' "$1" "${2@Q}" >>facts.sh
}

# post PATH BODY [CURL ARG...]
post() {
  api "$1" -d "$2" "${@:3}" >"$scratch/reply" || fail "$1: $(<"$scratch/reply")"
}

# Prints the path of the game whose notation is on standard input.
open_game() {
  api /games --data-binary @- | jq -r '"/games/" + .id'
}

# admit GAME SEAT NAME: prints the member, with their token.
admit() {
  api /join -d "$(api "$1/invitations" -d "$2" | jq --arg name "$3" '{invite, name: $name}')"
}

# example NAME UNITS: with the result that its comments give.
example() {
  promise "$(open_game <"$root/examples/$1.battle")/branches/main/state" "$units" "$2"
}

club_shelves() {
  local system=/systems/fife-and-drum
  post $system/charts $'chart,row,column,value,made-up\nmelee,militia,C,3,yes'
  promise $system/charts '.cells[] | select(.chart == "melee") | [.row, .column, .value, .made_up]' \
    '["militia","C",3,true]'
  post $system/forces/picket $'side id=british\nunit id=23rd side=british type=regulars figures=12' -X PUT
  promise $system/forces/picket '.notation | test("id=23rd.*figures=12")' true
}

ended_game() {
  local game main
  game=$(grep -v '^end ' "$root/examples/free-play-playthrough.battle" | open_game)
  main=$game/branches/main
  post "$main/actions" '{"do": "roll", "dice": 3, "source": "server"}'
  post "$main/actions" '{"do": "end", "winner": "town"}'
  promise "$main/state" "$units" 'riders 8 good; archers 11 recoiling; spears 12 good; slings 10 good'
  promise "$game/dice" '[(.seed | length), .rolling]' '[64,false]'
}

# The disputed volley is tried with seven dice, and play moves to that line.
disputed_game() {
  game=$(open_game <"$root/examples/fife-and-drum-dispute.battle")
  in_play=$game/branches/seven
  post "$game/branches/main/actions/volley/dispute" '{"claim": "29 figures is 7 dice"}'
  post "$game/branches" '{"name": "seven", "title": "Seven dice", "at": "volley", "set": {"rule.dice": 7}}'
  post "$game/branches/main/actions/volley/dispute" '{"what_if": "seven", "decision": "Upheld"}'
  post "$in_play" '{"adopt": true}' -X PATCH

  promise "$game/branches/main/state" "$units" '33rd 29 good; 1md 19 routed'
  promise "$game/branches/main/disputes" '.items[].dispute | [.claim, .what_if, .decision]' \
    '["29 figures is 7 dice","seven","Upheld"]'
  promise "$in_play/state?turn=1" "$units" '33rd 29 good; 1md 20 good'
  promise "$in_play" '[.title, .parent]' '["Seven dice","main"]'
  promise "$game" .line seven
}

members() {
  local sam
  ann=$(admit "$game" '{"role": "player", "side": "british"}' Ann | jq -r .token)
  bob=$(admit "$game" '{"role": "player", "side": "american"}' Bob | jq -r .token)
  sam=$(admit "$game" '{"role": "spectator"}' Sam)
  api "$game/members/$(jq -r .id <<<"$sam")" -X DELETE

  promise /me '[.name, .role, .side]' '["Ann","player","british"]' "$ann"
  promise /me .status 401 "$(jq -r .token <<<"$sam")"
}

# A loss of 3 is corrected to 1, so the 33rd are 28. A loss of 5 is undone, so Maryland stay at 20.
play_on() {
  local actions=$in_play/actions believed
  post "$actions" '{"do": "turn"}'
  post "$actions" '{"do": "initiative", "source": "server", "choice": "move-first"}'
  post "$actions" '{"do": "adjust", "unit": "33rd", "losses": 3, "as": "slip"}'
  post "$actions" '{"do": "adjust", "unit": "1md", "losses": 5, "as": "mistake"}'
  believed=$(jq .head "$scratch/reply")
  post "$actions/slip/amend" '{"set": {"losses": 1}, "why": "Miscounted"}'
  post "$actions/mistake/retract" '{"why": "The wrong table"}'
  post "$actions" \
    '{"do": "unit", "id": "rifles", "side": "american", "type": "riflemen", "figures": 6, "secret": "american"}'

  promise "$in_play/state?as_of=$believed" "$units" '33rd 26 good; 1md 15 good'
  promise "$in_play/state" "$units" '33rd 28 good; 1md 20 good; rifles 6 good'
  promise "$in_play/state" "$units" '33rd 28 good; 1md 20 good; rifles 6 good' "$bob"
  promise "$in_play/state" "$units" '33rd 28 good; 1md 20 good' "$ann"
  promise "$in_play/audit?kind=corrected" '[.items[].why]' '["Miscounted"]'
  promise "$in_play/audit?kind=undid" '[.items[].why]' '["The wrong table"]'
  promise "$in_play/audit?kind=adopted" '.items | length' 1
}

request_to_retry() {
  local body='{"do": "note", "text": "Tea"}'
  post "$in_play/actions" "$body" -H 'Idempotency-Key: tea'
  fact in_play "$in_play"
  fact retry_body "$body"
  fact retry_key tea
  fact retry_gave "$(jq -c '[.action.id, .head]' "$scratch/reply")"
}

export_games() {
  local id line
  fact verifier_key "$(api /verifier-key | jq -r .key)"
  api /games | jq -r '.items[] | "\(.id) \(.line)"' | while read -r id line; do
    api "/games/$id/branches/$line/export?format=archive" --output "archives/$id.adjutant"
    api "/games/$id/branches/$line/checkpoint" | jq -j .note >"receipts/$id.txt"
  done
}

# A clean stop moves the log into a table, and a kill leaves it as it is.
kill_server() {
  sleep 2 # for the checkpoints file to catch up
  kill -KILL "$server_pid"
  wait "$server_pid" 2>/dev/null || true
  server_pid=
}

echo '# shellcheck shell=bash disable=SC2034' >facts.sh
serve data
club_shelves
example colonial-wars-treeline 'rangers 4 good; party 7 good'
example pony-wars-donga '24th 6 good; impi 8 good'
example washingtons-wars-camden 'sc 16 good; voi 17 disordered'
ended_game
disputed_game
serve data
members
play_on
request_to_retry
export_games
check_promises <promises.tsv
kill_server

# RocksDB can write the host's name into a table, as its "host.identity".
! grep -rlaF -e "$scratch" -e "$root" -e host.identity . || fail "those files name this machine"
cp -r . "$folder"
echo "wrote $folder"
