# shellcheck shell=bash
# What the scripts share: the Debian 12 packages for each job, and how to install and build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=$root/build

server_packages=(
  ccache cmake g++ ninja-build pkgconf protobuf-compiler
  libassimp-dev libboost1.81-dev libcli11-dev libembree-dev libfmt-dev libhwy-dev libprotobuf-dev
  libsleef-dev libspdlog-dev libtinygltf-dev libtomlplusplus-dev libutf8proc-dev libxxhash-dev
  libboost-url1.81-dev libcsv-dev libssl-dev libzstd-dev nlohmann-json3-dev prometheus-cpp-dev
  zlib1g-dev
)

# install_packages [PACKAGE...]: installs what is missing of the server's packages and these.
install_packages() {
  local package missing=() as_root=()
  if ! grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release; then
    echo "This is not Debian 12, so nothing is installed. It needs: ${server_packages[*]} $*" >&2
    return
  fi
  for package in "${server_packages[@]}" "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]})) || return 0

  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends --no-remove "${missing[@]}" >&2; then
    cat >&2 <<TEXT
The packages could not be installed. These scripts never remove one, and Boost 1.81 conflicts with
Debian's default Boost. If you can do without that, run this and try again:
  sudo apt-get install ${missing[*]}
TEXT
    exit 2
  fi
}

# Debian's own Node serves, unless one that is new enough is there.
install_node() {
  if ! command -v npm >/dev/null ||
    ! node -e 'process.exit(parseInt(process.versions.node) >= 18 ? 0 : 1)' 2>/dev/null; then
    install_packages nodejs npm
  fi
}

# install_node_modules build|all: what the viewer's build needs, or what checks it too.
install_node_modules() {
  local options=(--omit=dev)
  [[ $1 != all && ! -e $root/node_modules/.bin/eslint ]] || options=(--include=dev)
  if [[ $root/package-lock.json -nt $root/node_modules/.package-lock.json ||
    ($1 == all && ! -e $root/node_modules/.bin/eslint) ]]; then
    echo "Installing the packages of package-lock.json into node_modules" >&2
    npm --prefix "$root" ci --ignore-scripts "${options[@]}" >&2
  fi
}

# configure [CMAKE_OPTION...]: sets up an optimized build, keeping any options that it already has.
configure() {
  local generator=(-G Ninja)
  [[ ! -f $build_dir/CMakeCache.txt ]] || generator=()
  cmake -S "$root" -B "$build_dir" "${generator[@]}" --log-level=WARNING \
    -DCMAKE_BUILD_TYPE=Release "$@" >&2
}

# use_tools NAME...: installs these of scripts/tools, and exports the variables that tests need.
use_tools() {
  local name line variables
  for name; do
    variables=$("$root/scripts/tools/$name")
    while IFS= read -r line; do
      [[ -z $line ]] || export "${line?}"
    done <<<"$variables"
  done
}

# build TARGET...
build() {
  cmake --build "$build_dir" --parallel "$(nproc)" --target "$@" >&2
}

# build_commit COMMIT TARGET...: exports a commit of this repository to build/commits/HASH, builds
# the targets there, and prints the path of that tree.
build_commit() {
  local hash tree
  hash=$(git -C "$root" rev-parse --verify --short=12 "$1^{commit}") || {
    echo "Commit $1 is not in this clone. Fetch its history with: git fetch --unshallow" >&2
    exit 2
  }
  tree=$build_dir/commits/$hash
  if [[ ! -f $tree/build/build.ninja ]]; then
    mkdir -p "$tree"
    git -C "$root" archive "$hash" | tar -x -C "$tree" || exit
  fi
  local benchmarks=OFF
  [[ $* != *bench_* ]] || benchmarks=ON
  cmake -S "$tree" -B "$tree/build" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
    -DBROADSIDE_BENCHMARKS=$benchmarks >&2 || exit
  cmake --build "$tree/build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" \
    --target "${@:2}" >&2 || exit
  echo "$tree"
}
