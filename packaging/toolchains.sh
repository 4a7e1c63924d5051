# shellcheck shell=sh
# Sourced after scripts/setup.sh: a compiler for each platform, and sources from Debian.

PLATFORMS="linux-x86_64 linux-arm64 windows-x86_64 macos-arm64 macos-x86_64"
ZIG_VERSION=0.15.2
# Compilers, sources and built libraries are kept here from one run to the next.
cache=${ASSETLINT_BUILD_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/assetlint-build}

# need_conda_program PROGRAM PACKAGE: for the few tools that Debian lacks.
need_conda_program() {
    PATH=$PATH:$cache/$1/bin
    has_programs "$1" && return
    has_programs micromamba || {
        say "Put $2 on PATH, or micromamba to install it with, then run this again."
        exit 2
    }
    say "Installing $2"
    quietly micromamba create -y -p "$cache/$1" -c conda-forge "$2"
}

# use_gcc HOST PACKAGE...: the packages are needed only where the system's own gcc is for another host.
# shellcheck disable=SC2034 # the callers use them
use_gcc() {
    host=$1
    shift
    has_programs "$host-gcc" || install_packages "$@"
    CC=$host-gcc AR=$host-ar RANLIB=$host-ranlib LDFLAGS="-static -s"
}

# Debian has no headers for macOS, and zig brings its own.
# shellcheck disable=SC2034
use_zig() {
    need_conda_program zig "zig=$ZIG_VERSION"
    export ZIG_GLOBAL_CACHE_DIR="$cache/zig-cache"
    host=$1-apple-darwin CC="zig cc -target $1-macos.11.0 -g0" AR="zig ar" RANLIB="zig ranlib" LDFLAGS=-s
}

# Sets what configure needs to build for a platform. Linux gets glibc, since musl's allocator and
# string functions make a check markedly slower.
use_toolchain() {
    case $1 in
    linux-x86_64) use_gcc x86_64-linux-gnu gcc-x86-64-linux-gnu libc6-dev-amd64-cross ;;
    linux-arm64) use_gcc aarch64-linux-gnu gcc-aarch64-linux-gnu libc6-dev-arm64-cross ;;
    windows-x86_64) use_gcc x86_64-w64-mingw32 gcc-mingw-w64-x86-64-win32 ;;
    macos-arm64) use_zig aarch64 ;;
    macos-x86_64) use_zig x86_64 ;;
    *)
        say "There is no platform '$1'. Choose among: $PLATFORMS"
        exit 2
        ;;
    esac
}

# Runs apt-get on the sources of this system's own release, and leaves apt's own lists alone.
apt_for_sources() {
    quietly apt-get -o "Dir::Etc::sourcelist=$cache/apt/sources.list" -o Dir::Etc::sourceparts=/dev/null \
        -o "Dir::State::lists=$cache/apt/lists" -o "Dir::Cache=$cache/apt/cache" "$@"
}

list_sources() {
    mkdir -p "$cache/apt/lists/partial" "$cache/apt/cache"
    quietly as_root apt-get update
    # shellcheck disable=SC2016 # apt expands it
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Label: Debian' 'Component: main' |
        grep -v -e '-updates ' -e '-backports ' | sort -u >"$cache/apt/sources.list"
    apt_for_sources update
}

# Unpacks each source package that is not there yet into $cache/sources/NAME, with Debian's patches.
need_sources() {
    is_listed=
    for name in "$@"; do
        [ ! -d "$cache/sources/$name" ] || continue
        [ -n "$is_listed" ] || { install_packages dpkg-dev xz-utils && list_sources; }
        is_listed=yes
        rm -rf "$cache/download"
        mkdir -p "$cache/download" "$cache/sources"
        (cd "$cache/download" && apt_for_sources source "$name")
        mv "$cache"/download/*/ "$cache/sources/$name"
    done
}
