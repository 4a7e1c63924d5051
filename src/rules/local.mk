src_libassetlint_a_SOURCES += \
	src/rules/advice.c \
	src/rules/advice.h \
	src/rules/checks.h \
	src/rules/cycles.c \
	src/rules/duplicates.c \
	src/rules/files.c \
	src/rules/media.c \
	src/rules/probe.c \
	src/rules/references.c \
	src/rules/sidecars.c \
	src/rules/table.c \
	src/rules/table.h
