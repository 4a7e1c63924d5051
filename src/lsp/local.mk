src_libassetlint_a_SOURCES += \
	src/lsp/actions.c \
	src/lsp/completion.c \
	src/lsp/diagnostics.c \
	src/lsp/diagnostics.h \
	src/lsp/documents.c \
	src/lsp/documents.h \
	src/lsp/domain.c \
	src/lsp/domain.h \
	src/lsp/frames.c \
	src/lsp/frames.h \
	src/lsp/hover.c \
	src/lsp/lifecycle.c \
	src/lsp/lines.c \
	src/lsp/lines.h \
	src/lsp/message.c \
	src/lsp/message.h \
	src/lsp/mirror.c \
	src/lsp/mirror.h \
	src/lsp/navigation.c \
	src/lsp/offers.c \
	src/lsp/offers.h \
	src/lsp/publish.c \
	src/lsp/rename.c \
	src/lsp/request.c \
	src/lsp/request.h \
	src/lsp/server.c \
	src/lsp/server.h \
	src/lsp/session.c \
	src/lsp/session.h \
	src/lsp/snapshot.c \
	src/lsp/snapshot.h \
	src/lsp/subject.c \
	src/lsp/subject.h \
	src/lsp/sync.c \
	src/lsp/texts.c \
	src/lsp/texts.h \
	src/lsp/trials.c \
	src/lsp/trials.h \
	src/lsp/uri.c \
	src/lsp/uri.h \
	src/lsp/workspace_edit.c \
	src/lsp/workspace_edit.h

EXTRA_DIST += editors/emacs editors/helix editors/neovim \
	$(addprefix editors/vscode/,.npmrc README.md eslint.config.mjs extension.js package.json \
	package-lock.json tsconfig.json)
