src_libassetlint_a_SOURCES += \
	src/engines/palico/code.c \
	src/engines/palico/content.c \
	src/engines/palico/loading.c \
	src/engines/palico/meta.c \
	src/engines/palico/palico.c \
	src/engines/palico/palico.h \
	src/engines/palico/parser.c
