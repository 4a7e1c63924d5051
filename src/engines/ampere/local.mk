src_libassetlint_a_SOURCES += \
	src/engines/ampere/ampere.c
