/*
 * Between the system's spelling of a path and ours. Inside the program every absolute path starts
 * with `/`: on Windows `C:\a` is "/C:/a", and `\\server\share` is "/UNC:/server/share". The other
 * headers of this folder take both spellings, and give ours.
 */
#ifndef OS_PATHS_H
#define OS_PATHS_H

#include "base/str.h"

/* Our spelling of a path that a person or another program wrote. A relative one stays relative. */
struct str os_own_path(struct arena *arena, struct str written);
/*
 * The same, but a relative path is joined to `folder`. Each `..` stays, since after a link only the
 * file system knows where it leads.
 */
struct str os_path_from(struct arena *arena, struct str written, struct str folder);
/* The same, and tidy. */
struct str os_absolute_path(struct arena *arena, struct str written, struct str folder);
/* What people and other programs take for this path. It keeps the `/` between names. */
struct str os_native_path(struct arena *arena, struct str path);
/* The way from `folder` to `path`, or the native path where there is none, as to another drive. */
struct str os_shown_path(struct arena *arena, struct str path, struct str folder);

/* Whether no folder lies above this absolute path. */
bool os_is_top_folder(struct str path);
/* What comes before "server/share" in the path of a network share; empty if there are none. */
struct str os_share_prefix(void);
/* Whether a file can be given this name, which has no `/` in it. */
bool os_accepts_name(struct str name);
/* Whether `\` parts names and a script's `ln -s` copies, as on Windows. */
bool os_is_windows(void);

#endif
