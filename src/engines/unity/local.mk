src_libassetlint_a_SOURCES += \
	src/engines/unity/assemblies.c \
	src/engines/unity/cache.c \
	src/engines/unity/document.c \
	src/engines/unity/document.h \
	src/engines/unity/evidence.c \
	src/engines/unity/evidence.h \
	src/engines/unity/guids.c \
	src/engines/unity/index.c \
	src/engines/unity/labels.c \
	src/engines/unity/layout.c \
	src/engines/unity/manifest.c \
	src/engines/unity/meta.c \
	src/engines/unity/objects.c \
	src/engines/unity/packages.c \
	src/engines/unity/paths.c \
	src/engines/unity/policy.c \
	src/engines/unity/reach.c \
	src/engines/unity/review.c \
	src/engines/unity/scan.c \
	src/engines/unity/scan.h \
	src/engines/unity/scene_list.c \
	src/engines/unity/shader_graph.c \
	src/engines/unity/sheets.c \
	src/engines/unity/sites.c \
	src/engines/unity/ui.c \
	src/engines/unity/unity.c \
	src/engines/unity/unity.h
