/* Godot 4's UIDs, after core/io/resource_uid.cpp. They are numbers, which have many spellings. */
#ifndef ENGINES_GODOT_UID_H
#define ENGINES_GODOT_UID_H

#include "graph/repair.h"

#define UID_SCHEME STR("uid://")

/* The spelling that the editor writes. The top bit is dropped. */
struct str uid_text(struct arena *arena, uint64_t number);
struct str uid_draw(struct arena *arena, const struct entropy *entropy);
/* That spelling of `written`; empty if it is no UID. */
struct str uid_normal(struct arena *arena, struct str written);
/* The UID that newer editors give a file that has none. `content_md5` is in lower-case hex. */
struct str uid_derive(struct arena *arena, struct str project_name, struct str res_path,
                      struct str content_md5);

#endif
