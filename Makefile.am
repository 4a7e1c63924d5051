# One build for the whole tree. Each folder lists its own files in a local.mk.
AM_CPPFLAGS = -iquote $(srcdir)/src $(DEPS_CFLAGS)
AM_CFLAGS = -std=c11 $(WARNINGS)

bin_PROGRAMS = src/assetlint
src_assetlint_SOURCES = src/cli/main.c
src_assetlint_LDADD = src/libassetlint.a $(DEPS_LIBS)

# All but main, so that the tests can link it too.
noinst_LIBRARIES = src/libassetlint.a
src_libassetlint_a_SOURCES =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST =

include src/base/local.mk
include src/os/local.mk
include src/syntax/local.mk
include src/tree/local.mk
include src/graph/local.mk
include src/rules/local.mk
include src/config/local.mk
include src/engines/local.mk
include src/check/local.mk
include src/report/local.mk
include src/cli/local.mk
include tests/local.mk
include bench/local.mk
