src_libassetlint_a_SOURCES += \
	src/base/arena.c \
	src/base/arena.h \
	src/base/base64.c \
	src/base/base64.h \
	src/base/buffer.c \
	src/base/buffer.h \
	src/base/bytes.h \
	src/base/lanes.h \
	src/base/list.c \
	src/base/list.h \
	src/base/map.c \
	src/base/map.h \
	src/base/nearest.c \
	src/base/nearest.h \
	src/base/path.c \
	src/base/path.h \
	src/base/percent.c \
	src/base/percent.h \
	src/base/size.c \
	src/base/size.h \
	src/base/span.h \
	src/base/str.c \
	src/base/str.h \
	src/base/unicode.c \
	src/base/unicode.h \
	src/base/version.c \
	src/base/version.h
