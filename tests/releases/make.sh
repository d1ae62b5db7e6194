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

# The 33rd lose 2 in a turn that was logged without it, and a loss of 4 is undone and brought back:
# 29 - 2 - 4 is 23. Maryland lose 1. The what-if drops the 4 and adds 5 to Maryland's loss.
corrected_game() {
  local game main picture
  game=$(open_game <<'END'
game system=fife-and-drum title="Put right"
side id=british
side id=american
unit id=33rd side=british type=regulars figures=29
unit id=1md side=american type=continentals figures=24
unit id=scouts side=american type=riflemen figures=6
victory by=losses
END
  )
  main=$game/branches/main
  post "$main/actions/a5/amend" '{"set": {"secret": "american"}}'
  post "$main/batch" $'turn\nadjust unit=1md losses=1 as=one\nturn\nadjust unit=33rd losses=4 as=four'
  post "$main/actions?turn=1" '{"do": "adjust", "unit": "33rd", "losses": 2, "as": "two"}'
  post "$main/actions/two/move" '{"before": "one", "why": "It came first"}'
  post "$main/actions/four/retract" '{}'
  post "$main/actions/four/restore" '{}'
  post "$game/branches" '{"name": "edits", "edits": [{"at": "four", "drop": true},
    {"add": {"do": "adjust", "unit": "1md", "losses": 5}, "after": "one"}]}'
  printf 'P2 2 2 255 0 80 160 240\n' | cjpeg >"$scratch/grey.jpg"
  api "$main/photos?after=one&caption=Smoke" --data-binary "@$scratch/grey.jpg" >"$scratch/reply"
  picture=$(jq -r .action.fields.image "$scratch/reply")
  fact photo "$main/photos/$picture"

  promise "$main/state" "$units" '33rd 23 good; 1md 23 good; scouts 6 good'
  promise "$main/state?at=two" "$units" '33rd 27 good; 1md 24 good; scouts 6 good'
  promise "$main/state" .leading american
  promise "$game/branches/edits/state" "$units" '33rd 27 good; 1md 18 good; scouts 6 good'
  promise "$main/presentation" '[.photos[].caption]' '["Smoke"]'
  promise "$main/state" "$units" '33rd 23 good; 1md 23 good' \
    "$(admit "$game" '{"role": "player", "side": "british"}' Eve | jq -r .token)"
}

# Three of four dice hit on 4, two of those wound on 4, and one is saved on 5: 10 - 1 is 9.
club_pack() {
  local game
  post /packs "$(api '/packs/hit-wound-save?format=toml' | sed 's/^name = "hit-wound-save"/name = "ours"/')"
  game=$(api /games -d '{"system": "ours"}' | jq -r '"/games/" + .id')
  post "$game/branches/main/batch" 'side id=red
side id=blue
unit id=bows side=red figures=4
unit id=pikes side=blue figures=10
turn
attack unit=bows target=pikes dice=4 need=4 wound-need=4 save-need=5 hit=1,4,5,5 wound=2,4,5 save=3,5'
  promise /packs/ours .name ours
  promise "$game/branches/main/state" "$units" 'bows 4 good; pikes 9 good'
}

# Dee wins, for 2 points. Of the 33rd's 5 casualties, the 4 and the 6 return: 29 - 5 + 2 is 26.
season() {
  local dee game campaign linked
  dee=$(api /people/join -d "$(api /people/invitations -X POST | jq '{invite, name: "Dee"}')")
  post "/people/$(jq -r .id <<<"$dee")" '{"deputy": true}' -X PATCH
  game=$(open_game <<'END'
game system=fife-and-drum
side id=british
side id=american
unit id=33rd side=british type=regulars figures=29
turn
adjust unit=33rd losses=5
end winner=british
END
  )
  post "$game/members/$(jq -r .id <<<"$dee")" '{"side": "british"}' -X PUT
  post "$game" '{"title": "First night", "date": "2026-03-14"}' -X PATCH
  post /league '{"win": 2}' -X PATCH
  campaign=/campaigns/$(api /campaigns -d '{"name": "South", "recovery": {"die": 6, "need": 4}}' | jq -r .id)
  linked=$campaign$game
  post "$linked" '' -X PUT
  post "$linked/recovery" '{"rolls": [{"unit": "33rd", "faces": [1, 2, 4, 6, 3]}]}'
  post "$linked/honours" '{"honours": [{"unit": "33rd", "text": "Stood firm"}]}' -X PUT
  post "$campaign/games" ''

  promise "/games/$(jq -r '.game_ids[1]' "$scratch/reply")/branches/main/state" "$units" '33rd 26 good'
  promise "$campaign" '[.name, (.game_ids | length)]' '["South",2]'
  promise "$game" '[.title, .date]' '["First night","2026-03-14"]'
  promise /league '.standings[] | select(.name == "Dee") | .points' 2
  promise /me '[.name, .club_role]' '["Dee","deputy"]' "$(jq -r .token <<<"$dee")"

  api "$(open_game <<<'game system=free-play title=Binned')" -X DELETE
  promise /bin '[.items[].title]' '["Binned"]'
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
club_pack
disputed_game
serve data
corrected_game
season
members
play_on
request_to_retry
export_games
api "/storage/backups/$(api /storage/backups -X POST | jq -r .name)" --output backup.zip
check_promises <promises.tsv
kill_server
rm -r data/sign-in.html data/backups

# RocksDB can write the host's name into a table, as its "host.identity".
! grep -rlaF -e "$scratch" -e "$root" -e host.identity . || fail "those files name this machine"
cp -r . "$folder"
echo "wrote $folder"
