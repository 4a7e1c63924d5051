# One build for the whole tree. Each folder lists its own files in a local.mk.
AM_CPPFLAGS = -iquote $(srcdir)/src $(DEPS_CFLAGS)
AM_CFLAGS = -std=c11 $(WARNINGS)

ARFLAGS = cr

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
include src/search/local.mk
include src/config/local.mk
include src/policy/local.mk
include src/engines/local.mk
include src/check/local.mk
include src/incremental/local.mk
include src/report/local.mk
include src/edit/local.mk
include src/lsp/local.mk
include src/query/local.mk
include src/cli/local.mk
include tests/local.mk
include tests/fuzz/local.mk
include bench/local.mk

dist_man_MANS = man/assetlint.1 man/assetlint.yaml.5
EXTRA_DIST += CONTRIBUTING.md packaging scripts

# Rewrites the lists of rules in the docs, the man page and the schema from the rule table.
.PHONY: manuals
manuals: src/assetlint$(EXEEXT)
	$(AM_V_GEN)python3 -B $(srcdir)/scripts/write_manuals.py src/assetlint$(EXEEXT)

# clang-tidy on every C file, tests too; `make -j` runs several at once.
tidy_targets = $(addprefix tidy/,$(filter %.c,$(src_libassetlint_a_SOURCES) $(src_assetlint_SOURCES)) \
	$(unit_sources:$(srcdir)/%=%) $(fuzzers:.fuzz=.c))
.PHONY: tidy $(tidy_targets)
tidy: $(tidy_targets)
$(tidy_targets): tidy/%: $(BUILT_SOURCES)
	$(AM_V_at)clang-tidy --quiet $(srcdir)/$* -- $(DEFS) -I. $(AM_CPPFLAGS) $(CMOCKA_CFLAGS) -std=c11 \
	    -fno-caret-diagnostics $(TIDY_FLAGS)

# The program writes its own completion scripts.
bashcompletiondir = $(datadir)/bash-completion/completions
zshcompletiondir = $(datadir)/zsh/site-functions
fishcompletiondir = $(datadir)/fish/vendor_completions.d
if !CROSS
bashcompletion_DATA = completions/assetlint
zshcompletion_DATA = completions/_assetlint
fishcompletion_DATA = completions/assetlint.fish
endif
completions = $(bashcompletion_DATA) $(zshcompletion_DATA) $(fishcompletion_DATA)
completions/assetlint: shell_name = bash
completions/_assetlint: shell_name = zsh
completions/assetlint.fish: shell_name = fish
$(completions): src/assetlint$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) completions && src/assetlint$(EXEEXT) completion $(shell_name) >$@
CLEANFILES += $(completions)

nobase_dist_doc_DATA = README.md CHANGELOG.md \
	$(subst $(srcdir)/,,$(wildcard $(srcdir)/docs/*.* $(srcdir)/docs/*/*.*))

# Automake makes BUILT_SOURCES first only for `all`, `check` and `install`.
$(src_libassetlint_a_OBJECTS): | $(BUILT_SOURCES)
