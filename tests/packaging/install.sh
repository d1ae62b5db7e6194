#!/bin/bash
# Installs to a scratch folder, and uses only what is there: install.sh prefix|package
# shellcheck source=tests/support/program.sh
source "$(dirname "$(readlink -f "$0")")/../support/program.sh"

build=$(dirname "$program")
version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
prefix=$scratch/root/usr
doc=$prefix/share/doc/adjutant

unpack_package() {
  cpack --config "$build/CPackConfig.cmake" -B made
  dpkg-deb --extract made/adjutant_"$version"_*.deb root
  dpkg-deb --field made/adjutant_*.deb Depends >depends
  local library
  for library in libc6 librocksdb libcapnp libcpp-httplib libssl; do
    grep -q "$library" depends || fail "the package does not depend on $library: $(<depends)"
  done
}

check_files() {
  local name
  for name in lib/systemd/system/adjutant.service lib/sysusers.d/adjutant.conf; do
    [[ -s $prefix/$name ]] || fail "$name was not installed"
  done
  zgrep -qF "Adjutant $version" "$prefix/share/man/man1/adjutant.1.gz" || fail "no man page"
  zgrep -qF "adjutant ($version)" "$doc/changelog.gz" || fail "no changelog for $version"
  diff -r "$root/docs" "$doc/docs"
  for name in $(jq -r '.dependencies | keys[]' "$root/web/package.json"); do
    grep -q "^$name [0-9]" "$doc/copyright" || fail "the copyright file leaves out $name"
  done
}

check_commands() {
  expect "the version" "adjutant $version" "$("$program" --version)"
  "$program" whatif "$doc/examples/fife-and-drum-dispute.battle" --at volley --set rule.dice=7 >said
  grep -q '^Grade: fate' said || fail "the what-if said: $(<said)"
}

check_demo() {
  local token file
  start_server demo
  token=$(<"$HOME/.local/share/adjutant-demo/owner.token")
  expect "the demo's games" 5 "$(call_as "$token" /games | jq '.items | length')"
  curl localhost/ | grep -oP '(src|href)="/?\K[^"]+' >page-needs
  grep -qx app.js page-needs || fail "the page loads no script"
  while read -r file; do
    curl --output fetched "localhost/$file"
  done <page-needs
}

# The service's own command line, with its directory moved and no options from /etc/default.
check_service() {
  local words
  read -ra words < <(sed -n "s|^ExecStart=adjutant \(.*\) /var\(.*\) \$ADJUTANT_OPTIONS|\1 var\2|p" \
    "$prefix/lib/systemd/system/adjutant.service")
  start_server "${words[@]}"
  call_as "$(<var/lib/adjutant/data/owner.token)" /games >fetched
  stop_server
}

check_xdg() {
  XDG_DATA_HOME=$scratch/xdg start_server serve
  call_as "$(<xdg/adjutant/owner.token)" /games >fetched
}

case $1 in
  prefix) cmake --install "$build" --prefix "$prefix" ;;
  package) unpack_package ;;
esac
program=$prefix/bin/adjutant
check_files
check_commands
check_demo
check_service
check_xdg
