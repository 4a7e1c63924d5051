src_libassetlint_a_SOURCES += \
	src/config/config.c \
	src/config/config.h \
	src/config/values.c
