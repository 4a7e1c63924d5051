src_libassetlint_a_SOURCES += \
	src/engines/red/red.c
