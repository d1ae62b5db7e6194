#!/bin/bash
# Holds one page of the manual against the real program: page.sh docs/api.md
#
# Its links must lead somewhere, the tests that it names must exist, and its fenced blocks are run
# in order, in one shell. A block's language says how:
#
#   sh       Its commands must succeed.
#   console  Each `$ command` must print the lines under it, in which `...` stands for any text.
#   battle   It must replay with nothing waiting. Without a `game` line, it continues the last.
#   python   It must run.
#   text     It is a diagram or a layout, and no example.
#
# Any other block, or one that cannot be run, needs a comment on the line above it:
#
#   <!-- given to: COMMAND -->   The command must succeed with the block as its input.
#   <!-- not run: REASON -->
#
# Anywhere, `<!-- first: COMMAND -->` does what the page asks of its reader in words.
# shellcheck source=tests/support/program.sh
source "$(dirname "$(readlink -f "$0")")/../support/program.sh"

# The examples share this shell, so its own variables have names that they would not choose.
at_line=$1
battle_so_far=

# A server goes to the background, on a free port of loopback.
adjutant() {
  if [[ $1 != serve && $1 != demo ]]; then
    "$program" "$@"
  elif [[ " $* " == *" --host "* ]]; then
    fail "$at_line: a test serves loopback alone, so mark this block as not run"
  else
    start_server "$@"
  fi
}

# A stream never ends, so `curl -N` is read as far as its first event.
eval "server_$(declare -f curl)"
curl() {
  if [[ " $* " == *" -N "* ]]; then
    sed '/^data:/q' < <(server_curl "$@" 2>/dev/null)
  else
    server_curl --no-show-error "$@"
  fi
}

# is_shown_as SHOWN TEXT
is_shown_as() {
  local rest=$1 pattern=
  while [[ $rest == *...* ]]; do
    pattern+=$(printf '%q*' "${rest%%...*}")
    rest=${rest#*...}
  done
  eval "[[ \$2 == $pattern$(printf %q "$rest") ]]"
}

# check_command COMMAND SHOWN: it may fail only if all of its output is shown.
check_command() {
  local shown_text=${2%$'\n'} printed_text
  if ! eval "$1" >"$scratch/printed" 2>&1 && [[ -z $shown_text || $shown_text == *...* ]]; then
    fail "$at_line: $1"$'\n'"$(<"$scratch/printed")"
  fi
  printed_text=$(<"$scratch/printed")
  is_shown_as "$shown_text" "$printed_text" || expect "$at_line: $1" "$shown_text" "$printed_text"
}

check_console() {
  local typed_command='' shown_lines='' console_lines console_line
  mapfile -t console_lines < <(printf %s "$1")
  [[ $1 == '$ '* ]] || fail "$at_line: a console block starts with a command"
  for console_line in "${console_lines[@]}"; do
    if [[ $typed_command == *[\\\|] ]]; then
      typed_command+=$'\n'$console_line
    elif [[ $console_line == '$ '* ]]; then
      [[ -z $typed_command ]] || check_command "$typed_command" "$shown_lines"
      typed_command=${console_line#'$ '}
      shown_lines=
    else
      shown_lines+=$console_line$'\n'
    fi
  done
  check_command "$typed_command" "$shown_lines"
}

check_battle() {
  [[ $1 != game* ]] || battle_so_far=
  battle_so_far+=$1
  local prompts
  prompts=$(adjutant replay - --json <<<"$battle_so_far" | jq -c .waiting)
  expect "$at_line: what waits" '[]' "$prompts"
}

# check_block LANGUAGE LINE_ABOVE TEXT
check_block() {
  if [[ $2 =~ ^'<!-- not run: '(.+)' -->'$ ]]; then
    echo "$at_line: not run: ${BASH_REMATCH[1]}"
    return
  elif [[ $2 =~ ^'<!-- given to: '(.+)' -->'$ ]]; then
    eval "${BASH_REMATCH[1]}" <<<"$3" >"$scratch/printed"
  else
    case $1 in
      sh) eval "$3" >"$scratch/printed" ;;
      console) check_console "$3" ;;
      battle) check_battle "$3" ;;
      python) python3 -c "$3" ;;
      text) return 0 ;;
      *) fail "$at_line: say how to run this block, or why not. See tests/manual/page.sh" ;;
    esac
  fi
  echo "$at_line: ran"
}

# A page that builds on another says `<!-- first: run_examples docs/api.md -->`.
run_examples() {
  local page_lines page_line line_number=0 line_above='' in_block=false block_text block_head
  mapfile -t page_lines <"$root/$1"
  for page_line in "${page_lines[@]}"; do
    ((++line_number))
    if $in_block && [[ $page_line == '```' ]]; then
      in_block=false
      check_block "${block_head[@]}" "$block_text"
    elif $in_block; then
      block_text+=$page_line$'\n'
    elif [[ $page_line =~ ^\ *'```'(.*) ]]; then
      in_block=true block_text='' at_line=$1:$line_number
      block_head=("${BASH_REMATCH[1]}" "$line_above")
    elif [[ $page_line =~ ^'<!-- first: '(.+)' -->'$ ]]; then
      at_line=$1:$line_number
      eval "${BASH_REMATCH[1]}" >"$scratch/printed"
    fi
    line_above=$page_line
  done
  ! $in_block || fail "$at_line: the block is indented, or never closed"
}

anchors_in() {
  sed -n '/^#/ { s/^#* //; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/p }' "$1"
}

check_links() {
  local link target
  while read -r link; do
    target=$root/$1
    [[ $link == '#'* ]] || target=$(dirname "$target")/${link%#*}
    [[ -e $target ]] || fail "$1 links to $link, which is not there"
    [[ $link != *'#'* ]] || grep -qxF -e "${link#*#}" <(anchors_in "$target") ||
      fail "$1 links to $link, which has no such heading"
  done < <(grep -oP '(\]\(|src=")\K(?!https?:)[^)" ]+(?=[)"])' "$root/$1")
}

# A test's name is a sentence, so it is any `CamelCase` of four words or more.
check_test_names() {
  local name
  while read -r name; do
    grep -rqwF --include='*.cpp' "$name" "$root/tests" || fail "$1 names $name, which is no test"
  done < <(grep -oP '\x60\K([A-Z]+[a-z0-9]+){4,}(?=\x60)' "$root/$1")
}

say_where_it_stopped() {
  echo "The last block was $at_line. Its output ended:"
  tail -n 20 "$scratch/printed"
}

trap '(($? == 0)) || say_where_it_stopped; clean_up' EXIT
touch printed
ln -s "$root/examples" examples

run_examples "$1"
check_links "$1"
check_test_names "$1"
