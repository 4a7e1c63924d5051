src_libassetlint_a_SOURCES += \
	src/config/config.c \
	src/config/config.h \
	src/config/own_files.h \
	src/config/policy.c \
	src/config/policy.h \
	src/config/values.c
