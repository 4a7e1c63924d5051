src_libassetlint_a_SOURCES += \
	src/engines/godot/godot.c
