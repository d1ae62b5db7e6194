#!/bin/bash
# The man page has a section for each command, and each section has exactly that command's flags.
# shellcheck source=tests/support/program.sh
source "$(dirname "$(readlink -f "$0")")/../support/program.sh"

# Both print "COMMAND" and "COMMAND --flag", one to a line.
in_the_program() {
  local name
  for name in $("$program" --help | sed -n '/^Subcommands:/,$ s/^  \([a-z]\+\) .*/\1/p'); do
    echo "$name"
    "$program" "$name" --help | sed -n "s/^  \(--[a-z-]\+\).*/$name \1/p"
  done
}

in_the_man_page() {
  sed 's/\\-/-/g' "$root/packaging/adjutant.1.in" | awk '
    $1 == ".SH" { name = "" }
    $1 == ".SS" { name = $3; print name }
    name && after_tag { print name, $2 }
    { after_tag = ($1 == ".TP" || $1 == ".TQ") }'
}

in_the_program | sort >program
in_the_man_page | sort >man-page
grep -qx 'whatif --at' program || fail "the program's help was not understood"
diff -u program man-page || fail "packaging/adjutant.1.in is out of step with the program"
