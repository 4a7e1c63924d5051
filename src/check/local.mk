src_libassetlint_a_SOURCES += \
	src/check/analysis.c \
	src/check/analysis.h \
	src/check/discover.c \
	src/check/project.h \
	src/check/run.c \
	src/check/run.h \
	src/check/select.c \
	src/check/select.h \
	src/check/unused_globs.c \
	src/check/workspace.c \
	src/check/workspace.h
