# shellcheck shell=bash
# Sourced by the other scripts: gets Debian packages, with or without root, and runs CMake with them.

OZ_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# Without root, packages are unpacked here instead of installed.
OZ_PREFIX=$OZ_ROOT/.deps/root

say() {
  printf 'ozedit: %s\n' "$*" >&2
}

is_present() {
  [[ -e $OZ_ROOT/.deps/unpacked/$1 ]] && return
  [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

install_system_wide() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  "${apt[@]}" update >&2 || say "could not refresh the package lists; trying with the old ones"
  "${apt[@]}" install -y --no-install-recommends "$@" >&2
}

can_use_sudo() {
  command -v sudo >/dev/null || return 1
  sudo -n true 2>/dev/null && return
  [[ -t 0 ]] && sudo -v
}

# A -dev package's link dangles when the library itself was installed already.
mend_library_links() {
  local link target folder
  while IFS= read -r -d '' link; do
    target=$(readlink "$link")
    folder=$(dirname "${link#"$OZ_PREFIX"}")
    if [[ $target == /* && -e $OZ_PREFIX$target ]]; then
      ln -sf "$OZ_PREFIX$target" "$link"
    elif [[ -e $folder/$target ]]; then
      ln -sf "$folder/$target" "$link"
      # A CMake package names the file with its whole version.
      target=$(readlink -f "$folder/$target")
      [[ -e ${link%/*}/${target##*/} ]] || ln -sf "$target" "${link%/*}/"
    fi
  done < <(find "$OZ_PREFIX" -xtype l -name '*.so*' -print0)
}

unpack_privately() {
  local state=$OZ_ROOT/.deps/apt archive
  local apt=(apt-get -qq -o "Dir::State::lists=$state/lists" -o "Dir::Cache=$state/cache"
    -o Debug::NoLocking=1)
  mkdir -p "$state/lists/partial" "$state/cache/archives/partial" "$OZ_PREFIX" "$OZ_ROOT/.deps/unpacked"
  "${apt[@]}" update >&2
  "${apt[@]}" install -y --download-only --no-install-recommends "$@" >&2
  for archive in "$state"/cache/archives/*.deb; do
    dpkg -x "$archive" "$OZ_PREFIX"
  done
  mend_library_links
  (cd "$OZ_ROOT/.deps/unpacked" && touch -- "$@")
  rm -r "$state"
}

# Puts what was unpacked on the search paths of this shell.
use_private_packages() {
  [[ -d $OZ_PREFIX ]] || return 0
  OZ_MULTIARCH=$(basename "$(compgen -G '/usr/lib/*-linux-gnu*' | head -n 1)")
  local lib=$OZ_PREFIX/usr/lib/$OZ_MULTIARCH
  OZ_LIBRARIES=$lib:$lib/pulseaudio:$OZ_PREFIX/lib/$OZ_MULTIARCH:$OZ_PREFIX/usr/lib
  export PATH=$PATH:$OZ_PREFIX/usr/bin
  export LD_LIBRARY_PATH=$OZ_LIBRARIES${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
  export PYTHONPATH=$OZ_PREFIX/usr/lib/python3/dist-packages${PYTHONPATH:+:$PYTHONPATH}
  if [[ -d $lib/dri ]]; then
    export LIBGL_DRIVERS_PATH=$lib/dri
  fi
  if [[ -d $OZ_PREFIX/usr/share/glvnd/egl_vendor.d ]]; then
    export __EGL_VENDOR_LIBRARY_DIRS=$OZ_PREFIX/usr/share/glvnd/egl_vendor.d:/usr/share/glvnd/egl_vendor.d
  fi
}

# need_packages NAME...
need_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    say "there is no apt here, so nothing is installed. Needed, by their Debian names: $*"
    return
  fi
  local package missing=()
  for package in "$@"; do
    is_present "$package" || missing+=("$package")
  done
  if ((${#missing[@]} > 0)); then
    say "installing ${missing[*]}"
    if ((EUID == 0)) || can_use_sudo; then
      install_system_wide "${missing[@]}"
    else
      say "without root, they are unpacked into .deps/ and the system stays as it is"
      unpack_privately "${missing[@]}"
    fi
  fi
  use_private_packages
}

# shellcheck disable=SC2034  # the scripts that source this file use it
BUILD_PACKAGES=(
  g++ make cmake python3 git
  libsdl2-dev libimgui-dev python3-glad libglm-dev libfmt-dev libcli11-dev nlohmann-json3-dev
  libstb-dev libqoi-dev libtinygltf-dev libtinyobjloader-dev libsquish-dev zlib1g-dev
  libexpected-dev libutfcpp-dev libsdl2-mixer-dev
  catch2 librapidcheck-dev libbenchmark-dev
  fonts-inter fonts-fork-awesome fonts-dejavu-core
  libgl1 libgl1-mesa-dri libegl1 libegl-mesa0
)

# configure FOLDER [CMAKE_ARGUMENT...]
configure() {
  local folder=$1 private=()
  shift
  if [[ -d $OZ_PREFIX ]]; then
    # An RPATH, unlike a RUNPATH, also serves the libraries' own libraries.
    private=("-DCMAKE_PREFIX_PATH=$OZ_PREFIX/usr" "-DCMAKE_BUILD_RPATH=${OZ_LIBRARIES//:/;}"
      "-DCMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES=$OZ_PREFIX/usr/include;$OZ_PREFIX/usr/include/$OZ_MULTIARCH"
      "-DCMAKE_EXE_LINKER_FLAGS=-Wl,--disable-new-dtags")
  fi
  cmake -S "$OZ_ROOT" -B "$folder" --log-level=WARNING "${private[@]}" "$@" >&2
}

# build_targets FOLDER TARGET...
build_targets() {
  cmake --build "$1" --parallel "$(cores)" --target "${@:2}" >&2
}

cores() {
  getconf _NPROCESSORS_ONLN
}
