# shellcheck shell=bash
# Sourced by the other scripts: finds the project, installs packages and configures the build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
jobs=${ADJUTANT_JOBS:-$(nproc)}

say() {
  echo "adjutant: $*" >&2
}

fail() {
  say "$@"
  exit 1
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  else
    sudo "$@"
  fi
}

is_installed() {
  # Node.js often comes from elsewhere, and Debian's npm conflicts with such a copy.
  case $1 in
    nodejs) command -v node >/dev/null && return ;;
    npm) command -v npm >/dev/null && return ;;
  esac
  [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) =~ ^installed ]]
}

# install_packages PURPOSE...: installs what packages.txt lists for those purposes, if missing.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    say "this is not Debian: see that the equivalents of scripts/packages.txt are installed"
    return
  fi

  local purpose package missing=()
  while read -r purpose package; do
    if [[ " $* " == *" $purpose "* ]] && ! is_installed "$package"; then
      missing+=("$package")
    fi
  done <"$root/scripts/packages.txt"
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)) && ! command -v sudo >/dev/null; then
    fail "packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}"
  fi
  say "installing missing Debian packages: ${missing[*]}"
  as_root apt-get update -qq >&2 || say "some package lists could not be updated; trying anyway"
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-install-recommends "${missing[@]}" >&2
}

# configure ON|OFF: prepares build/, with or without the tests.
configure() {
  local cache=$root/build/CMakeCache.txt
  if [[ -f $root/build/build.ninja ]] && grep -qxE "BUILD_TESTING:BOOL=($1|ON)" "$cache"; then
    return
  fi
  cmake -S "$root" --preset release -D "BUILD_TESTING:BOOL=$1" --log-level=WARNING >&2
}

# build TARGET: progress goes to standard error, which leaves standard output to the program.
build() {
  cmake --build "$root/build" --parallel "$jobs" --target "$1" >&2
}
