# shellcheck shell=sh
# Sourced after packaging/toolchains.sh: Godot 4, for the tests that ask the engine itself.

godot_folder=${cache:?}/godot4

# Only Debian's unstable release has Godot 4. Its packages are unpacked into one folder and never
# installed, and apt's own lists are left alone.
apt_for_godot() {
    apt-get -qq -o "Dir::Etc::sourcelist=$godot_folder/apt/sources.list" -o Dir::Etc::sourceparts=/dev/null \
        -o "Dir::State::lists=$godot_folder/apt/lists" -o "Dir::State::status=$godot_folder/apt/status" \
        -o "Dir::Cache=$godot_folder/apt/cache" "$@"
}

unpack_godot() {
    rm -rf "$godot_folder"
    mkdir -p "$godot_folder/apt/lists/partial" "$godot_folder/apt/cache" "$godot_folder/bin"
    : >"$godot_folder/apt/status"
    as_root apt-get update -qq || return
    # shellcheck disable=SC2016 # apt expands it
    apt-get indextargets --format 'deb $(REPO_URI) sid main' 'Label: Debian' 'Component: main' |
        head -n 1 >"$godot_folder/apt/sources.list"
    apt_for_godot update && apt_for_godot install -y --download-only --no-install-recommends godot || return
    for package in "$godot_folder"/apt/cache/archives/*.deb; do
        dpkg-deb -x "$package" "$godot_folder/root" || return
    done
    rm -rf "$godot_folder/apt"
    # It needs a later C library than this system's, so it starts through the loader that came with it.
    loader=$(find "$godot_folder/root/usr/lib" -type f -name 'ld-linux*')
    cat >"$godot_folder/bin/godot4" <<END
#!/bin/sh
exec '$loader' --library-path '${loader%/*}:${loader%/*}/pulseaudio' '$godot_folder/root/usr/bin/godot' "\$@"
END
    chmod +x "$godot_folder/bin/godot4"
}

# The unstable release changes daily, so a failure only has the tests skipped.
want_godot4() {
    PATH=$PATH:$godot_folder/bin
    has_programs godot4 && return
    say "Installing Godot 4"
    unpack_godot >/dev/null 2>&1 && godot4 --version >/dev/null 2>&1 && return
    rm -rf "$godot_folder"
    say "Godot 4 could not be had, so the tests that need it are skipped."
}
