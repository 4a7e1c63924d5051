src_libassetlint_a_SOURCES += \
	src/engines/raylib_info/raylib_info.c
