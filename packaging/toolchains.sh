# shellcheck shell=sh
# Sourced after scripts/setup.sh: a compiler for each platform, and sources from Debian.

PLATFORMS="linux-x86_64 linux-arm64 windows-x86_64 macos-arm64 macos-x86_64"
ZIG_VERSION=0.15.2
# Compilers, sources and built libraries are kept here from one run to the next.
cache=${ASSETLINT_BUILD_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/assetlint-build}

need_zig() {
    export ZIG_GLOBAL_CACHE_DIR="$cache/zig-cache"
    PATH=$PATH:$cache/zig-$ZIG_VERSION/bin
    has_programs zig && return
    has_programs micromamba || {
        say "Put zig $ZIG_VERSION on PATH, or micromamba to install it with, then run this again."
        exit 2
    }
    say "Installing zig"
    quietly micromamba create -y -p "$cache/zig-$ZIG_VERSION" -c conda-forge "zig=$ZIG_VERSION"
}

# Sets what configure needs to build for a platform.
# shellcheck disable=SC2034 # the callers use them
use_toolchain() {
    case $1 in
    linux-x86_64) host=x86_64-linux-musl target=$host ;;
    linux-arm64) host=aarch64-linux-musl target=$host ;;
    macos-arm64) host=aarch64-apple-darwin target=aarch64-macos.11.0 ;;
    macos-x86_64) host=x86_64-apple-darwin target=x86_64-macos.11.0 ;;
    windows-x86_64)
        install_packages gcc-mingw-w64-x86-64-win32
        host=x86_64-w64-mingw32 executable=assetlint.exe
        CC=$host-gcc AR=$host-ar RANLIB=$host-ranlib LDFLAGS="-static -s"
        return
        ;;
    *)
        say "There is no platform '$1'. Choose among: $PLATFORMS"
        exit 2
        ;;
    esac
    need_zig
    executable=assetlint CC="zig cc -target $target -g0" AR="zig ar" RANLIB="zig ranlib" LDFLAGS=-s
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
