# shellcheck shell=sh
# Sourced after toolchains.sh: runs the Windows program under wine, beside git's own Windows port.

# Wine needs one fixed address, and ends with status 1 and no message when Linux's random heap covers it.
# That is one start in some thousands. So it starts with a fixed heap, wherever that is allowed.
write_wine_starter() {
    fixed_heap="$(command -v setarch) -R"
    $fixed_heap true 2>/dev/null || fixed_heap=
    export WINE_STARTER="${cache:?}/wine-starter/wine"
    mkdir -p "${WINE_STARTER%/*}"
    printf '#!/bin/sh\nexec %s /usr/bin/wine "$@"\n' "$fixed_heap" >"$WINE_STARTER"
    chmod +x "$WINE_STARTER"
    PATH=${WINE_STARTER%/*}:$PATH
}

# With these three turned off, wine offers no download and adds nothing to the desktop's menus.
start_wine() {
    install_packages wine wine64
    write_wine_starter
    export WINEPREFIX="${cache:?}/wine" WINEDEBUG=-all LC_ALL=C.UTF-8
    export WINEDLLOVERRIDES='mscoree=d;mshtml=d;winemenubuilder.exe=d' WINEPATH="Z:$cache/git-for-tests"
    if [ ! -d "$WINEPREFIX" ]; then
        quietly wineboot -i
        quietly wine winecfg -v win10
        wineserver -w
    fi
    # Its services must not start later, when they would hold a test's pipes open.
    wineserver -p
    wine cmd /c exit </dev/null >/dev/null 2>&1
}

# This git is for tests, and is never shipped.
need_windows_git() (
    [ ! -f "$cache/git-for-tests/git.exe" ] || return 0
    say "Building git for Windows"
    use_toolchain windows-x86_64
    install_packages libz-mingw-w64-dev
    need_sources git
    cd "$cache/sources/git" || exit
    # Git spells these headers with capitals, and MinGW does not.
    for header in NTSecAPI.h Psapi.h tlHelp32.h; do
        echo "#include <$(echo "$header" | tr '[:upper:]' '[:lower:]')>" >"$header"
    done
    # Looking for MSYS's terminal crashes on a Unix pipe.
    sed -i 's/-DDETECT_MSYS_TTY//' config.mak.uname
    quietly make -j"$(core_count)" uname_S=MINGW MSYSTEM=MINGW64 CC="$CC" AR="$AR" CFLAGS=-O0 LDFLAGS=-static \
        RC="${host:?}-windres -O coff" NO_OPENSSL=1 NO_CURL=1 NO_EXPAT=1 NO_GETTEXT=1 NO_ICONV=1 NO_PERL=1 \
        NO_PYTHON=1 NO_TCLTK=1 USE_LIBPCRE= NEEDS_LIBICONV= git.exe
    mkdir -p "$cache/git-for-tests"
    cp git.exe "$cache/git-for-tests"
)
