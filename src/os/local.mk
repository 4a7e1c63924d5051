src_libassetlint_a_SOURCES += \
	src/os/absolute_path.c \
	src/os/below.h \
	src/os/change.h \
	src/os/files.h \
	src/os/gzip.c \
	src/os/gzip.h \
	src/os/heap.c \
	src/os/heap.h \
	src/os/paths.h \
	src/os/process.h \
	src/os/progress.c \
	src/os/progress.h \
	src/os/read_start.c \
	src/os/session.h \
	src/os/terminal.h \
	src/os/threads.c \
	src/os/threads.h \
	src/os/watch.h

posix_sources = \
	src/os/posix/below.c \
	src/os/posix/change.c \
	src/os/posix/descriptors.c \
	src/os/posix/descriptors.h \
	src/os/posix/files.c \
	src/os/posix/paths.c \
	src/os/posix/process.c \
	src/os/posix/session.c \
	src/os/posix/terminal.c

windows_sources = \
	src/os/windows/below.c \
	src/os/windows/change.c \
	src/os/windows/drain.c \
	src/os/windows/drain.h \
	src/os/windows/errors.c \
	src/os/windows/files.c \
	src/os/windows/handles.c \
	src/os/windows/handles.h \
	src/os/windows/links.c \
	src/os/windows/paths.c \
	src/os/windows/process.c \
	src/os/windows/session.c \
	src/os/windows/terminal.c \
	src/os/windows/watch.c \
	src/os/windows/wide.c \
	src/os/windows/wide.h

if WINDOWS
src_libassetlint_a_SOURCES += $(windows_sources)
src_assetlint_LDADD += src/os/windows/manifest.o
else
src_libassetlint_a_SOURCES += $(posix_sources)
if INOTIFY
src_libassetlint_a_SOURCES += src/os/posix/inotify.c
else
src_libassetlint_a_SOURCES += src/os/posix/no_watcher.c
endif
endif

src/os/windows/manifest.o: src/os/windows/manifest.rc src/os/windows/manifest.xml
	@$(MKDIR_P) src/os/windows
	$(AM_V_GEN)$(WINDRES) -I $(srcdir)/src/os/windows $< $@

EXTRA_DIST += src/os/windows/manifest.rc src/os/windows/manifest.xml
