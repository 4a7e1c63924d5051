src_libassetlint_a_SOURCES += \
	src/engines/raylib_info/code.c \
	src/engines/raylib_info/lines.c \
	src/engines/raylib_info/linking.c \
	src/engines/raylib_info/manifest.c \
	src/engines/raylib_info/player.c \
	src/engines/raylib_info/raylib_info.c \
	src/engines/raylib_info/raylib_info.h \
	src/engines/raylib_info/scan.c \
	src/engines/raylib_info/tables.c \
	src/engines/raylib_info/values.c
