/* Two files that Windows and macOS take for one. */
#include "base/unicode.h"
#include "rules/table.h"

static void report_collision(struct graph *graph, const struct entry *entry,
                             const struct entry *other, const struct entry *first)
{
    bool is_form = text_differs_in_form_only(entry->path, other->path);
    bool are_folders = entry->type == ENTRY_FOLDER && other->type == ENTRY_FOLDER;
    struct finding finding = {
        .rule = RULE_CASE_COLLISION,
        .path = entry->path,
        .subject = other->path,
        .cause = first->path,
        .message =
            str_format(&graph->arena, "'%.*s' and '%.*s' differ only in %s %s",
                       STR_ARG(graph_show_path(graph, entry->path)),
                       STR_ARG(graph_show_path(graph, other->path)),
                       is_form ? "Unicode form, so on macOS" : "case, so on Windows and macOS",
                       are_folders ? "they are one folder, and on Linux two" : "just one is kept"),
    };

    finding_relate(&graph->arena, &finding,
                   (struct related){other->path, WHOLE_FILE, STR("the other")});
    graph_report(graph, &finding);
}

static void check_collisions(struct graph *graph)
{
    struct arena scratch = {0};
    bool *is_reported = ARENA_ARRAY(&scratch, bool, graph->files.count);
    struct index seen = {0};

    index_reserve(&scratch, &seen, graph->files.count);
    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        if (i + PREFETCH_DISTANCE < graph->files.count)
            index_prefetch(&seen, graph->files.items[i + PREFETCH_DISTANCE]->entry->folded_hash);
        if (!file->is_content)
            continue;
        void **place = index_place(&scratch, &seen, file->entry->folded_hash, NULL, NULL);
        const struct file *first = *place;
        if (!first) {
            *place = (void *)file;
            continue;
        }
        if (!is_reported[first->index])
            report_collision(graph, first->entry, file->entry, first->entry);
        is_reported[first->index] = true;
        report_collision(graph, file->entry, first->entry, first->entry);
    }
    arena_free(&scratch);
}

const struct rule_row case_collision_rule = {
    .name = "case-collision",
    .severity = SEVERITY_ERROR,
    .summary = "two paths differ only in case or Unicode form",
    .why = "Windows and macOS can hold only one of them, so a checkout there loses the other.",
    .repair = "rename or delete one of them",
    .example = "In a Godot project, someone on Linux added a second image whose name differs only "
               "in case.",
    .example_files = "  door.png\n"
                     "      (a PNG image of 16 x 16)\n"
                     "- Door.png\n"
                     "+ door_open.png\n"
                     "      (a PNG image of 16 x 16)\n",
    .check = check_collisions,
};
