/* Flatten knows an input by name alone, so `generated` is asked about each folder in it. */
#include "base/path.h"
#include "base/unicode.h"
#include "engines/ampere/ampere.h"

/* The folder that a glob covers, from the root. A wildcard in it matches itself, so it can stay. */
static struct str folder_of(struct arena *arena, const struct glob *glob, struct str inputs)
{
    struct str folder = glob->pattern;
    bool is_anywhere = str_take_prefix(&folder, STR("**/")) || !glob->is_anchored;

    if (!glob->wants_folder && (path_extension(folder).len || str_ends(folder, STR("*"))))
        folder = path_folder(folder);
    return is_anywhere ? path_join(arena, inputs, folder) : folder;
}

static bool covers(struct arena *arena, const glob_list *generated, struct str inputs,
                   struct str name)
{
    glob_list folded = {0};

    for (size_t i = 0; i < generated->count; i++) {
        LIST_ADD(arena, &folded, generated->items[i]);
        folded.items[i].pattern = text_fold(arena, folded.items[i].pattern);
    }
    for (size_t i = 0; i < folded.count; i++) {
        struct str path = path_join(arena, folder_of(arena, &folded.items[i], inputs), name);

        if (path_is_within(path, inputs) && globs_match(&folded, path))
            return true;
    }
    return globs_match(&folded, path_join(arena, inputs, name));
}

bool ampere_is_generated(const struct pass *pass, struct str folded_name)
{
    const struct ampere_settings *settings = pass->settings;
    const struct graph *graph = pass->graph;
    struct arena scratch = {0};

    if (!graph->generated || !path_is_within(settings->input_folder, graph->root->path) ||
        str_contains(folded_name, STR("/")) || str_contains(folded_name, STR("\\")))
        return false;
    struct str inputs = text_fold(&scratch, path_below(settings->input_folder, graph->root->path));
    bool is_covered = covers(&scratch, graph->generated, inputs, folded_name);
    arena_free(&scratch);
    return is_covered;
}
