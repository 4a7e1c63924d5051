src_libassetlint_a_SOURCES += \
	src/lsp/actions.c \
	src/lsp/checked_tree.c \
	src/lsp/checked_tree.h \
	src/lsp/completion.c \
	src/lsp/deletion.c \
	src/lsp/diagnostics.c \
	src/lsp/diagnostics.h \
	src/lsp/documents.c \
	src/lsp/documents.h \
	src/lsp/frames.c \
	src/lsp/frames.h \
	src/lsp/hints.c \
	src/lsp/hover.c \
	src/lsp/ignoring.c \
	src/lsp/ignoring.h \
	src/lsp/lifecycle.c \
	src/lsp/lines.c \
	src/lsp/lines.h \
	src/lsp/lookup.c \
	src/lsp/lookup.h \
	src/lsp/message.c \
	src/lsp/message.h \
	src/lsp/navigation.c \
	src/lsp/offers.c \
	src/lsp/offers.h \
	src/lsp/preview.c \
	src/lsp/preview.h \
	src/lsp/publish.c \
	src/lsp/recovery.c \
	src/lsp/recovery.h \
	src/lsp/rename.c \
	src/lsp/request.c \
	src/lsp/request.h \
	src/lsp/rule_links.c \
	src/lsp/rule_links.h \
	src/lsp/server.c \
	src/lsp/server.h \
	src/lsp/session.c \
	src/lsp/session.h \
	src/lsp/snapshot.c \
	src/lsp/snapshot.h \
	src/lsp/startup.c \
	src/lsp/startup.h \
	src/lsp/sync.c \
	src/lsp/texts.c \
	src/lsp/texts.h \
	src/lsp/uri.c \
	src/lsp/uri.h \
	src/lsp/vfs.c \
	src/lsp/vfs.h \
	src/lsp/workspace_edit.c \
	src/lsp/workspace_edit.h

EXTRA_DIST += editors/emacs editors/godot editors/helix editors/neovim \
	$(addprefix editors/vscode/,.npmrc README.md eslint.config.mjs extension.js package.json \
	package-lock.json tsconfig.json)
