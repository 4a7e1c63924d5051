#include "learn/templates.h"

#include "base/path.h"

/* Of files with one name, more are tried only in the folder that the value itself leads to. */
enum {
    MOST_NAMESAKES = 24
};

static void file_by(struct finder *finder, struct str name, struct sample *file)
{
    struct arena *arena = finder->study->arena;
    void **place = map_place(arena, &finder->by_name, name);

    if (!*place)
        *place = ARENA_NEW(arena, sample_list);
    sample_list *namesakes = *place;
    if (namesakes->count < MOST_NAMESAKES)
        LIST_ADD(arena, namesakes, file);
}

void finder_fill(struct finder *finder)
{
    for (size_t i = 0; i < finder->study->files.count; i++) {
        struct sample *file = finder->study->files.items[i];

        if (!file->family->extension.len || file->family->is_sidecar)
            continue;
        file_by(finder, path_name(file->path), file);
        file_by(finder, path_stem(file->path), file);
    }
}

bool finder_knows(const struct finder *finder, struct str value)
{
    return map_get(&finder->by_name, path_name(value));
}

static bool is_code(const struct sample *file)
{
    return comment_pattern(file->family->extension) &&
           !str_among(file->family->extension, ".xml .toml");
}

/* "door.txt" beside "door.ogg" or a folder "door" holds its credits: "door" does not mean it. */
static bool is_note_on_namesake(const struct finder *finder, const sample_list *namesakes,
                                const struct sample *file)
{
    if (!path_has_extension(file->path, ".txt .md"))
        return false;
    for (size_t i = 0; i < namesakes->count; i++)
        if (namesakes->items[i] != file &&
            namesakes->items[i]->entry->parent == file->entry->parent)
            return true;
    return map_get(&finder->study->by_path,
                   str_slice(file->path, 0, file->path.len - file->family->extension.len));
}

static bool has_braces(struct str text)
{
    return str_contains(text, STR("{")) || str_contains(text, STR("}"));
}

static void add_lead(struct arena *arena, lead_list *leads, const struct sample *from,
                     struct str start, struct str extension, struct sample *target)
{
    /* A file that states its own name refers to nothing, and imports are the compiler's affair. */
    if (!target || !target->family || target == from || (is_code(from) && is_code(target)) ||
        has_braces(extension))
        return;
    struct str template = str_format(arena, "%.*s{}%.*s", STR_ARG(start), STR_ARG(extension));
    for (size_t i = 0; i < leads->count; i++)
        if (str_eq(leads->items[i].template, template))
            return;
    LIST_ADD(arena, leads, (struct lead){template, target});
}

lead_list finder_leads(const struct finder *finder, struct arena *arena, const struct sample *from,
                       struct str value)
{
    const sample_list *namesakes = map_get(&finder->by_name, path_name(value));
    const struct map *files = &finder->study->by_path;
    struct str here = path_folder(from->path);
    lead_list leads = {0};

    for (size_t i = 0; namesakes && i < namesakes->count; i++) {
        struct sample *file = namesakes->items[i];
        struct str extension = str_skip(path_name(file->path), path_name(value).len);
        struct str written = str_concat(arena, value, extension);
        struct str tail = path_from_root(arena, STR(""), written);
        struct str folder = file->path;

        if (extension.len && is_note_on_namesake(finder, namesakes, file))
            continue;
        add_lead(arena, &leads, from, STR("{dir}/"), extension,
                 map_get(files, path_from_root(arena, here, written)));
        add_lead(arena, &leads, from, STR(""), extension, map_get(files, tail));
        if (!str_take_suffix(&folder, tail) || !str_ends(folder, STR("/")) || has_braces(folder))
            continue;
        add_lead(arena, &leads, from, folder, extension, file);
        /* The last folder may be named after the value, or after the file that holds it. */
        struct str last = path_name(path_folder(folder));
        struct str above = str_slice(folder, 0, folder.len - last.len - 1);
        if (str_eq(last, value))
            add_lead(arena, &leads, from, str_concat(arena, above, STR("{}/")), extension, file);
        else if (str_eq(last, path_stem(from->path)))
            add_lead(arena, &leads, from, str_concat(arena, above, STR("{stem}/")), extension,
                     file);
        if (path_is_within(folder, here))
            add_lead(arena, &leads, from,
                     str_concat(arena, STR("{dir}/"), path_below(folder, here)), extension, file);
    }
    return leads;
}
