src_libassetlint_a_SOURCES += \
	src/engines/sosage/sosage.c
