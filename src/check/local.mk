src_libassetlint_a_SOURCES += \
	src/check/analysis.c \
	src/check/analysis.h \
	src/check/changed_guids.c \
	src/check/comparison.c \
	src/check/comparison.h \
	src/check/discover.c \
	src/check/gate.c \
	src/check/git_workspace.c \
	src/check/project.h \
	src/check/renames.c \
	src/check/renames.h \
	src/check/run.c \
	src/check/run.h \
	src/check/select.c \
	src/check/select.h \
	src/check/since.c \
	src/check/since.h \
	src/check/tally.c \
	src/check/tally.h \
	src/check/unused_globs.c \
	src/check/workspace.c \
	src/check/workspace.h
