/* Names that Windows cannot give to a file or a folder. */
#include "base/unicode.h"
#include "rules/table.h"

static bool is_device_name(struct str name)
{
    struct str base = str_split(&name, '.');
    char lower[4];

    while (str_take_suffix(&base, STR(" ")))
        continue;
    if (base.len < 3 || base.len > sizeof lower)
        return false;
    for (size_t i = 0; i < base.len; i++)
        lower[i] = to_lower(base.ptr[i]);
    if (base.len == 3)
        return str_among((struct str){lower, 3}, "con prn aux nul");
    return str_among((struct str){lower, 3}, "com lpt") && is_digit(lower[3]) && lower[3] != '0';
}

static struct str why_unportable(struct arena *arena, struct str name)
{
    for (size_t i = 0; i < name.len; i++) {
        char c = name.ptr[i];

        if ((unsigned char)c < ' ')
            return STR("it holds a control character");
        if (is_one_of(c, "<>:\"\\|?*"))
            return str_format(arena, "it holds '%c'", c);
    }
    if (str_ends(name, STR(".")) || str_ends(name, STR(" ")))
        return STR("it ends with a dot or a space");
    if (is_device_name(name))
        return STR("the name is reserved for a device");
    return utf8_find_invalid(name) == NOT_FOUND ? STR("") : STR("it is not valid UTF-8");
}

/* A folder's name is judged once, and not again for each file in it. */
static void check_portable(struct graph *graph, const struct entry *entry, struct arena *scratch,
                           struct index *judged)
{
    for (; entry->parent && entry != graph->root; entry = entry->parent) {
        bool may_be_met_again = entry->type != ENTRY_FILE;

        if (may_be_met_again && !index_add(scratch, judged, hash_pointer(entry)))
            return;
        struct str reason = why_unportable(&graph->arena, entry->name);
        if (reason.len)
            graph_report(graph, &(struct finding){
                                    .rule = RULE_UNPORTABLE_PATH,
                                    .path = entry->path,
                                    .message = str_format(&graph->arena,
                                                          "Windows cannot check out '%.*s': %.*s",
                                                          STR_ARG(entry->name), STR_ARG(reason)),
                                });
    }
}

static void check_paths(struct graph *graph)
{
    struct arena scratch = {0};
    struct index judged = {0};

    for (size_t i = 0; i < graph->files.count; i++)
        if (!graph->files.items[i]->asset)
            check_portable(graph, graph->files.items[i]->entry, &scratch, &judged);
    arena_free(&scratch);
}

const struct rule_row unportable_path_rule = {
    .name = "unportable-path",
    .severity = SEVERITY_WARNING,
    .summary = "git cannot check out this path on Windows",
    .why = "Windows reserves some names and characters, and drops a dot or space at the "
           "end of a name.",
    .repair = "rename it",
    .example = "In a Godot project, the name of an image has a question mark in it.",
    .example_files = "- ready?.png\n"
                     "+ ready.png\n"
                     "      (a PNG image of 16 x 16)\n",
    .check = check_paths,
};
