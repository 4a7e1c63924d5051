src_libassetlint_a_SOURCES += \
	src/cli/check.c \
	src/cli/cli.h \
	src/cli/commands.c \
	src/cli/completion.c \
	src/cli/explain.c \
	src/cli/hook.c \
	src/cli/index.c \
	src/cli/options.c \
	src/cli/shared_options.c
