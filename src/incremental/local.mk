src_libassetlint_a_SOURCES += \
	src/incremental/cache.c \
	src/incremental/cache.h \
	src/incremental/difference.c \
	src/incremental/difference.h \
	src/incremental/hook.c \
	src/incremental/hook.h \
	src/incremental/hook_replay.c \
	src/incremental/hook_state.c \
	src/incremental/hook_state.h \
	src/incremental/scope.c \
	src/incremental/scope.h
