# shellcheck shell=bash
# Shared by the scripts beside it.

PROJECT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
CACHE=${NPU_DOCTOR_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/npu-doctor}
export PROJECT CACHE

# install_missing PACKAGE...: asks for root only if something is missing. Output goes to stderr.
install_missing() {
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "This will install, with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
  mkdir -p "$CACHE"
  {
    flock 9 # Scripts may run side by side.
    "${as_root[@]}" apt-get update -qq || echo "Some package lists could not be updated"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
  } >&2 9>"$CACHE/apt.lock"
}

install_test_tools() {
  install_missing python3-{pytest,pytest-xdist,jsonschema,onnx,junitparser,markdown-it} e2fsprogs dosfstools mtools fdisk \
    squashfs-tools android-sdk-libsparse-utils u-boot-tools device-tree-compiler cpio acl zstd xz-utils bzip2 \
    bubblewrap procps busybox ansible-core python3-yaml zsh python3-pip clang-14 make git jq systemd
}

# npm_tarball PACKAGE@VERSION SHA512: downloads it into the current folder, and prints the file's name. The checksum is
# the one that `npm view PACKAGE@VERSION dist.integrity` shows. No install script runs.
npm_tarball() {
  local file
  command -v npm >/dev/null || install_missing npm
  file=$(npm pack --silent --ignore-scripts "$1")
  sha512sum --check --quiet >&2 <<<"$(base64 -d <<<"${2#sha512-}" | od -An -v -tx1 | tr -d ' \n')  $file" && echo "$file"
}

# suite_apt SUITE ARCH ARGUMENT...: apt-get for another suite or architecture, leaving the system's apt alone.
suite_apt() {
  local suite=$1 arch=$2 state=$CACHE/apt/$1-$2
  shift 2
  if [[ ! -e $state/ready ]]; then
    local mirror kind key=/usr/share/keyrings/debian-archive-keyring.gpg
    # shellcheck disable=SC2016  # apt expands the field
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    mkdir -p "$state"/{lists/partial,cache/archives/partial,empty}
    : >"$state/status"
    for kind in deb deb-src; do
      echo "$kind [signed-by=$key] ${mirror:-http://deb.debian.org/debian} $suite main non-free-firmware"
    done >"$state/sources.list"
    cat >"$state/apt.conf" <<END
APT::Architecture "$arch"; APT::Architectures {"$arch";}; APT::Sandbox::User "$(id -un)";
Dir::Cache "$state/cache"; Dir::State::lists "$state/lists"; Dir::State::status "$state/status";
Dir::Etc::sourcelist "$state/sources.list"; Dir::Etc::sourceparts "$state/empty"; Debug::NoLocking "true";
END
    apt-get -c "$state/apt.conf" -qq --error-on=any update >&2
    touch "$state/ready"
  fi
  apt-get -c "$state/apt.conf" -qq "$@"
}

# unpack_debs FOLDER DEB...: no install script runs.
unpack_debs() {
  local folder=$1 deb
  shift
  mkdir -p "$folder"
  for deb in "$@"; do
    dpkg-deb --fsys-tarfile "$deb" | tar -x --keep-directory-symlink --no-same-owner -C "$folder"
  done
}

# unpack_packages FOLDER SUITE ARCH PACKAGE...: these packages alone, without their dependencies.
unpack_packages() {
  local folder=$1 suite=$2 arch=$3 downloads
  shift 3
  downloads=$(mktemp -d)
  (cd "$downloads" && suite_apt "$suite" "$arch" download "$@")
  unpack_debs "$folder" "$downloads"/*.deb
  rm -r "$downloads"
}

# unpack_with_dependencies FOLDER SUITE PACKAGE...: for $ARCH, or arm64. base-files comes first, for its links such as /lib.
unpack_with_dependencies() {
  local folder=$1 suite=$2 downloads
  shift 2
  downloads=$(mktemp -d)
  mkdir "$downloads/partial"
  suite_apt "$suite" "${ARCH:-arm64}" -o Dir::Cache::archives="$downloads" -y --download-only --no-install-recommends \
    install base-files "$@" >&2
  unpack_debs "$folder" "$downloads"/base-files_*.deb "$downloads"/*.deb
  rm -r "$downloads"
}

# kernel_release SUITE: the release of the suite's current arm64 kernel.
kernel_release() {
  suite_apt "$1" arm64 -s --no-install-recommends install linux-image-arm64 |
    sed -n 's/^Inst linux-image-\([0-9][^ ]*\) .*/\1/p'
}

# once FOLDER FUNCTION: has FUNCTION fill FOLDER, unless an earlier run finished doing so.
once() {
  [[ -e $1.done ]] && return
  echo "Preparing $1" >&2
  rm -rf "$1"
  mkdir -p "$1"
  "$2" "$1"
  touch "$1.done"
}
