src_libassetlint_a_SOURCES += \
	src/edit/apply.c \
	src/edit/apply.h \
	src/edit/baseline.c \
	src/edit/diff.c \
	src/edit/diff.h \
	src/edit/edit.c \
	src/edit/edit.h \
	src/edit/fixing.c \
	src/edit/fixing.h \
	src/edit/follow.c \
	src/edit/follow.h \
	src/edit/history.c \
	src/edit/history.h \
	src/edit/journal.c \
	src/edit/journal.h \
	src/edit/move.c \
	src/edit/outcome.c \
	src/edit/outcome.h \
	src/edit/planning.h \
	src/edit/preview.c \
	src/edit/rename.c \
	src/edit/repair.c \
	src/edit/sidecars.c \
	src/edit/sidecars.h \
	src/edit/spell.c \
	src/edit/spell.h
