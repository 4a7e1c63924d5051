src_libassetlint_a_SOURCES += \
	src/report/formats.c \
	src/report/formats.h \
	src/report/json.c \
	src/report/json_values.c \
	src/report/json_values.h \
	src/report/paint.c \
	src/report/paint.h \
	src/report/report.c \
	src/report/report.h \
	src/report/short.c \
	src/report/statistics.c \
	src/report/summary.c \
	src/report/text.c
