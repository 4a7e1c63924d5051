AC_PREREQ([2.69])
AC_INIT([assetlint], [0.3.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AM_PROG_AR
AC_PROG_RANLIB

AC_SEARCH_LIBS([pthread_create], [pthread])
AC_CHECK_HEADER([sys/inotify.h])
AM_CONDITIONAL([INOTIFY], [test "$ac_cv_header_sys_inotify_h" = yes])
AC_CHECK_FUNCS([mallopt sched_getaffinity sched_getcpu])
AC_CHECK_MEMBERS([struct dirent.d_type], [], [], [[#include <dirent.h>]])
AC_CHECK_MEMBERS([struct stat.st_ctim, struct stat.st_ctimespec], [], [], [[#include <sys/stat.h>]])

AC_CHECK_DECL([_WIN32])
AM_CONDITIONAL([WINDOWS], [test "$ac_cv_have_decl__WIN32" = yes])
AM_COND_IF([WINDOWS], [
    AC_CHECK_TOOL([WINDRES], [windres])
    AC_DEFINE([WIN32_LEAN_AND_MEAN], [1], [Leave out the parts of windows.h that we do not use.])
    LIBS="$LIBS -lntdll -lbcrypt"
    # The main thread gets the stack that it has on other systems.
    LDFLAGS="$LDFLAGS -Wl,--stack,8388608"
])
AM_CONDITIONAL([CROSS], [test "$cross_compiling" = yes])

m4_ifndef([PKG_CHECK_MODULES], [m4_fatal([pkg-config is not installed])])
PKG_CHECK_MODULES([DEPS],
    [yaml-0.1 libcjson expat >= 2.4.0 libpcre2-8 >= 10.34 libutf8proc libxxhash >= 0.8.0
     libzstd zlib >= 1.2.9])
PKG_CHECK_EXISTS([cmocka], [], [AC_MSG_WARN(['make check' will need cmocka])])

# Tables name only the fields that they set, so missing initializers are no fault.
WARNINGS="-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes"
WARNINGS="$WARNINGS -Wformat=2 -Wwrite-strings -Wundef -Wvla -Wno-missing-field-initializers"
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WARNINGS="$WARNINGS -Werror"])
AC_SUBST([WARNINGS])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
