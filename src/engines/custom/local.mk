src_libassetlint_a_SOURCES += \
	src/engines/custom/custom.c
