src_libassetlint_a_SOURCES += \
	src/query/answer.c \
	src/query/answer.h \
	src/query/deps.c \
	src/query/dominators.c \
	src/query/dominators.h \
	src/query/export.c \
	src/query/mention.c \
	src/query/mention.h \
	src/query/page.c \
	src/query/refs.c \
	src/query/spare.c \
	src/query/spare.h \
	src/query/target.c \
	src/query/target.h \
	src/query/unused.c \
	src/query/users.c \
	src/query/walk.c \
	src/query/walk.h \
	src/query/web.c \
	src/query/web.h \
	src/query/weight.c \
	src/query/weight.h \
	src/query/why.c

viewer_files = \
	src/query/viewer/board.js \
	src/query/viewer/lists.js \
	src/query/viewer/main.js \
	src/query/viewer/model.js \
	src/query/viewer/page.html \
	src/query/viewer/style.css \
	src/query/viewer/widgets.js

src/query/viewer.inc: scripts/embed.sh $(viewer_files)
	@$(MKDIR_P) src/query
	$(AM_V_GEN)(cd $(srcdir) && $(SHELL) scripts/embed.sh $(viewer_files)) >$@.new
	@mv $@.new $@

BUILT_SOURCES += src/query/viewer.inc
CLEANFILES += src/query/viewer.inc
EXTRA_DIST += $(viewer_files) src/query/viewer/eslint.config.mjs src/query/viewer/lint.sh
