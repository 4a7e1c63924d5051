src_libassetlint_a_SOURCES += \
	src/engines/unity/unity.c
