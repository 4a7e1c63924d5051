/* For the checks that need more of GDScript than its facts keep. */
#ifndef ENGINES_GODOT_REREADING_H
#define ENGINES_GODOT_REREADING_H

#include "engines/godot/script.h"

struct script_change {
    const struct file *then, *now;
};

struct reread_script {
    const struct file *file;
    struct code code;
    struct arena *scratch; /* lasts for this script */
};

typedef void script_taker(void *context, const struct reread_script *script);

/*
 * These pass over a script that is gone or does not compile, since that has a fault of its own. A
 * script that was only read again may count as changed.
 */
void for_each_changed_script(const struct view *view,
                             void (*take)(void *context, struct script_change change),
                             void *context);
/* Takes each script whose text holds one of the names. */
void reread_scripts_with(const struct view *view, str_list names, script_taker *take,
                         void *context);
void reread_script(const struct view *view, const struct file *file, script_taker *take,
                   void *context);
/* The members that have a finding in the script, from their resolver or from a check of losses. */
struct map find_reported_names(const struct view *view, const struct reread_script *script);
/* Warns that the token names something which the change took away. The texts must last. */
void report_lost_name(const struct view *view, const struct file *script, const struct token *name,
                      struct str message, struct str help);

#endif
