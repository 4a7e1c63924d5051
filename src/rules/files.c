/* What is wrong with a file whatever it holds: its name, its type, or that nothing needs it. */
#include "base/path.h"
#include "base/unicode.h"
#include "rules/checks.h"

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
        if (c == '<' || c == '>' || c == ':' || c == '"' || c == '\\' || c == '|' || c == '?' ||
            c == '*')
            return str_format(arena, "it holds '%c'", c);
    }
    if (str_ends(name, STR(".")) || str_ends(name, STR(" ")))
        return STR("it ends with a dot or a space");
    if (is_device_name(name))
        return STR("the name is reserved for a device");
    return utf8_find_invalid(name) == NOT_FOUND ? STR("") : STR("it is not valid UTF-8");
}

/* A folder's name is judged once, and not again for each file in it. */
static void check_portable(struct graph *graph, const struct entry *entry, bool *is_judged)
{
    for (; entry->parent && entry != graph->root && !is_judged[entry->id]; entry = entry->parent) {
        struct str reason = why_unportable(&graph->arena, entry->name);

        is_judged[entry->id] = true;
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

static void report_collision(struct graph *graph, const struct entry *entry,
                             const struct entry *other, const struct entry *first)
{
    bool is_form = text_differs_in_form_only(entry->path, other->path);
    struct finding finding = {
        .rule = RULE_CASE_COLLISION,
        .path = entry->path,
        .cause = first->path,
        .message = str_format(&graph->arena, "'%.*s' and '%.*s' differ only in %s",
                              STR_ARG(graph_show_path(graph, entry->path)),
                              STR_ARG(graph_show_path(graph, other->path)),
                              is_form ? "Unicode form, so macOS keeps just one"
                                      : "case, so Windows and macOS keep just one"),
    };

    finding_relate(&graph->arena, &finding,
                   (struct related){other->path, WHOLE_FILE, STR("the other")});
    graph_report(graph, &finding);
}

static void check_collisions(struct graph *graph, struct arena *scratch)
{
    bool *is_reported = ARENA_ARRAY(scratch, bool, graph->files.count);
    struct index seen = {0};

    index_reserve(scratch, &seen, graph->files.count);
    for (size_t i = 0; i < graph->files.count; i++) {
        struct file *file = graph->files.items[i];

        if (i + PREFETCH_DISTANCE < graph->files.count)
            index_prefetch(&seen, graph->files.items[i + PREFETCH_DISTANCE]->entry->folded_hash);
        if (!file->is_content)
            continue;
        void **place = index_place(scratch, &seen, file->entry->folded_hash, NULL, NULL);
        const struct file *first = *place;
        if (!first) {
            *place = file;
            continue;
        }
        if (!is_reported[first->index])
            report_collision(graph, first->entry, file->entry, first->entry);
        is_reported[first->index] = true;
        report_collision(graph, file->entry, first->entry, first->entry);
    }
}

static void check_readable(struct graph *graph, const struct file *file)
{
    const struct entry *target = tree_follow(graph->tree, file->entry);
    const char *problem = file->probe ? file->probe->problem : NULL;

    if (!target)
        problem = "it is a link to nothing in the project's tree";
    else if (target->type == ENTRY_SPECIAL)
        problem = "it is not a regular file";
    if (problem)
        graph_report(graph, &(struct finding){
                                .rule = RULE_UNREADABLE,
                                .path = file->entry->path,
                                .message = str_format(&graph->arena,
                                                      "this file was not checked: %s", problem),
                            });
}

static bool is_unused(const struct graph *graph, const struct file *file)
{
    return file->can_be_unused && !file->is_reached && !graph->reached_opaque;
}

static size_t count_unused(const struct graph *graph)
{
    size_t count = 0;

    for (size_t i = 0; i < graph->files.count; i++)
        count += is_unused(graph, graph->files.items[i]);
    return count;
}

static void report_unused(struct graph *graph, const struct file *file)
{
    graph_report(graph, &(struct finding){
                            .rule = RULE_UNUSED_ASSET,
                            .path = file->entry->path,
                            .message = str_format(&graph->arena,
                                                  file->is_named ? "only unused files refer to '%s'"
                                                                 : "nothing refers to '%s'",
                                                  file->entry->name.ptr),
                        });
}

void check_files(struct graph *graph)
{
    struct arena scratch = {0};
    bool *is_judged = ARENA_ARRAY(&scratch, bool, tree_size(graph->tree));

    check_collisions(graph, &scratch);
    LIST_RESERVE(&graph->arena, &graph->findings, count_unused(graph));
    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        if (!file->asset)
            check_portable(graph, file->entry, is_judged);
        check_readable(graph, file);
        if (is_unused(graph, file))
            report_unused(graph, file);
    }
    arena_free(&scratch);
}
