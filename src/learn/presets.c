/* Finds the ready configurations that fit the game, and leaves them the files that they parse. */
#include "engines/custom/presets.h"
#include "learn/study.h"

static glob_list globs_of(struct config_reader *r, const struct node *entry)
{
    glob_list globs = {0};

    config_read_globs(r, node_get(entry, "match"), &globs);
    return globs;
}

static size_t count_matches(const glob_list *globs, const game_file_list *files)
{
    size_t count = 0;

    for (size_t i = 0; i < files->count; i++)
        count += globs_match(globs, files->items[i]->path);
    return count;
}

/* A preset knows a few calls of a language, so the game's code is studied all the same. */
static void leave_files_to(struct study *study, struct config_reader *r, const struct node *entry)
{
    glob_list globs = globs_of(r, entry);

    for (size_t i = 0; node_get(entry, "references") && i < study->types.count; i++) {
        struct file_type *type = study->types.items[i];

        if (!type->is_code && !node_get(entry, "if-contains"))
            type->preset_files += count_matches(&globs, &type->files);
    }
}

static void leave_sidecars_to(struct study *study, const struct node *entry)
{
    for (size_t i = 0; i < study->types.count; i++)
        study->types.items[i]->is_sidecar |=
            str_eq(study->types.items[i]->extension, node_string(node_get(entry, "suffix")));
}

void study_find_presets(struct study *study)
{
    for (struct str rest = str_from(preset_names(study->arena)); rest.len;) {
        struct str name = str_split(&rest, ' ');
        struct config_reader r = {.arena = study->arena};
        struct config preset;

        config_read(&r, preset_text(name), &preset);
        const struct node *entries = node_get(preset.document, "files");
        /* The first entry matches the files that mark its kind of project. */
        glob_list marks = globs_of(&r, node_item(entries, 0));
        if (!count_matches(&marks, &study->files))
            continue;
        LIST_ADD(study->arena, &study->presets, name);
        for (size_t i = 0; i < node_length(entries); i++)
            leave_files_to(study, &r, node_item(entries, i));
        const struct node *sidecars = node_get(preset.document, "sidecars");
        for (size_t i = 0; i < node_length(sidecars); i++)
            leave_sidecars_to(study, node_item(sidecars, i));
    }
}
