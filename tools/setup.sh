# Sourced by `./run`: installs the system packages, the Node.js and the npm packages that are missing.
# It is shell because it runs before there is a Node.js.

OLDEST_NODE=20.19.0
PRIVATE_NODE=$PWD/build/node
# What releases after Debian 12 call a package of tools/packages.txt.
declare -A LATER_NAME=([libboost-url1.81-dev]=libboost-url-dev)

say() { echo "./run: $*" >&2; }
fail() { say "$@" && exit 1; }
has() { command -v "$1" >/dev/null; }
has_apt() { has apt-get && has dpkg-query; }

# Prints those of the named Debian packages that are not installed.
missing_packages() {
  local installed package
  installed=$(dpkg-query -W -f '${db:Status-Status}:${Package} ' "$@" "${LATER_NAME[@]}" 2>/dev/null) || true
  for package; do
    [[ " $installed" == *" installed:$package "* || " $installed" == *" installed:${LATER_NAME[$package]-} "* ]] ||
      echo "$package"
  done
}

# Prints the version that apt would install, or nothing.
candidate() {
  LC_ALL=C apt-cache policy "^${1//+/\\+}\$" 2>/dev/null | sed -n '/Candidate: [0-9]/{s/.*Candidate: //p;q}'
}

apt_as_root() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600 -o Dpkg::Use-Pty=0)
  if ((EUID == 0)); then "${apt[@]}" "$@"; else sudo "${apt[@]}" "$@"; fi >/dev/null
}

# Announces the named packages and refreshes apt's lists, so that `candidate` can be trusted.
prepare_apt() {
  local by_hand="As root, run: apt-get update && apt-get install --no-install-recommends $*"
  ((EUID == 0)) || has sudo || fail "packages are missing and there is no sudo. $by_hand"
  say "installing with apt: $*"
  ((EUID == 0)) || sudo true || fail "sudo was refused. $by_hand"
  # One unreachable source fails the update but leaves the others usable.
  [[ ${apt_updated-} ]] || apt_as_root update || say "apt could not refresh all of its sources; going on."
  apt_updated=yes
}

need_packages() {
  local missing offered=() package
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]})) || return 0
  prepare_apt "${missing[@]}"
  for package in "${missing[@]}"; do
    [[ $(candidate "$package") ]] || package=${LATER_NAME[$package]-$package}
    if [[ $(candidate "$package") ]]; then
      offered+=("$package")
    else
      say "apt offers no '$package' here. If a later step needs it, install its equivalent yourself."
    fi
  done
  ((${#offered[@]})) || return 0
  apt_as_root install -y --no-install-recommends "${offered[@]}" || fail "apt could not install: ${offered[*]}"
}

# Installs the named groups of tools/packages.txt.
need_groups() {
  local group names packages=() words
  while read -r group names; do
    read -ra words <<<"$names"
    if [[ " $* " == *" ${group%:} "* ]]; then packages+=("${words[@]}"); fi
  done <tools/packages.txt
  if has_apt; then
    need_packages "${packages[@]}"
  else
    say "this system has no apt, so nothing is installed for you."
    say "it needs Node.js $OLDEST_NODE or later, and its equivalents of these Debian packages: ${packages[*]}"
  fi
}

is_new_enough() { printf '%s\n' "$OLDEST_NODE" "$1" | sort -CV; }

node_works() {
  local version
  version=$(node --version 2>/dev/null) && is_new_enough "${version#v}" && has npm
}

fetch_node_with_micromamba() {
  say "installing Node.js 22 with micromamba into build/node"
  micromamba create --yes --prefix "$PRIVATE_NODE" --channel conda-forge nodejs=22 >/dev/null
}

# Debian 12's Node.js 18 is too old to run the tools, but its npm can fetch a newer one.
fetch_node_with_npm() {
  local arch
  rm -rf "$PRIVATE_NODE"
  if has_apt && ! has npm; then need_packages nodejs npm ca-certificates; fi
  has npm || return 0
  arch=$(node -p process.arch)
  say "installing Node.js 22 with npm into build/node"
  mkdir -p "$PRIVATE_NODE"
  npm install --global --prefix "$PRIVATE_NODE" --ignore-scripts --no-audit --no-fund --loglevel=error \
    "node-linux-$arch@22" npm@10 >&2
}

need_node() {
  node_works && return
  PATH=$PRIVATE_NODE/bin:$PATH
  node_works && return
  rm -rf "$PRIVATE_NODE"
  hash -r
  if has_apt && is_new_enough "$(candidate nodejs | sed 's/^[0-9]*://')"; then
    need_packages nodejs npm ca-certificates
  elif has micromamba; then
    fetch_node_with_micromamba || fetch_node_with_npm
  else
    fetch_node_with_npm
  fi
  hash -r
  node_works || fail "Node.js $OLDEST_NODE or later, with npm, is needed. Install it and try again."
}

need_node_modules() {
  # A link means that the folder is shared, and somebody else's to manage.
  [[ -L node_modules ]] && return
  [[ -x node_modules/.bin/tsx && ! package-lock.json -nt node_modules/.package-lock.json ]] && return
  say "installing the npm packages of package-lock.json into node_modules"
  npm ci --include=dev --no-audit --no-fund --loglevel=error >&2
}
