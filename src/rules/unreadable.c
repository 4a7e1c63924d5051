/*
 * Files and folders that cannot be opened. One is an error if the check needs it, and else a
 * warning. A reader reports the regular files that it was asked to read.
 */
#include "base/path.h"
#include "rules/table.h"
#include "tree/journal_steps.h"

static bool must_be_parsed(const struct file *file)
{
    for (const struct reading *reading = file->readings; reading; reading = reading->next)
        if (reading->facts && reading->facts->unread && !reading->facts->is_optional)
            return true;
    return false;
}

/* Whether the link led to an asset or a folder in the base, so that this change has broken it. */
static bool lost_its_target(const struct graph *graph, const struct file *link)
{
    const struct entry *before =
        graph->base ? tree_find(graph->base->tree, link->entry->path) : NULL;

    return before &&
           (tree_is_folder(graph->base->tree, before) ||
            (link->kind && link->kind != KIND_OTHER && tree_is_file(graph->base->tree, before)));
}

static void report(struct graph *graph, const struct entry *entry, const char *problem,
                   bool is_needed, const char *help)
{
    struct finding finding = unreadable_finding(&graph->arena, problem);

    finding.path = entry->path;
    finding.severity = is_needed ? SEVERITY_ERROR : SEVERITY_WARNING;
    finding.help = str_from(help);
    graph_report(graph, &finding);
}

static void report_dangling(struct graph *graph, const struct entry *link, bool is_needed)
{
    report(graph, link, "it is a link to something that does not exist", is_needed,
           "restore what the link leads to, or remove the link");
}

static void check_file(struct graph *graph, struct file *file, bool is_in_the_way)
{
    const struct entry *entry = file->entry;
    const struct entry *target = tree_follow(graph->tree, entry);

    if (file->probe && file->probe->problem)
        report(graph, entry, file->probe->problem, file->is_named, NULL);
    if (target && target->type != ENTRY_SPECIAL)
        return;
    bool is_needed = must_be_parsed(file);
    bool is_dangling = tree_is_dangling(graph->tree, entry);
    if (is_dangling)
        report_dangling(graph, entry,
                        is_needed || file->is_named || is_in_the_way ||
                            lost_its_target(graph, file));
    else if (target)
        report(graph, entry, "it is not a regular file", is_needed || file->is_named, NULL);
    else if (tree_leads_into_submodule(graph->tree, entry))
        report(graph, entry, "it is a link into a submodule that is not checked out", false,
               "run 'git submodule update --init'");
    else
        report(graph, entry, "it is a link that leads out of the project's tree", is_needed,
               "put the file itself in the project, or excuse it under 'ignore' in assetlint.yaml");
    if (!file->unread) {
        file->unread = GAP_UNREADABLE;
        file->hides_little = true; /* no reader would have taken references from it */
    }
}

/* The dangling link or unlisted folder that hides the target of a reference, or null. */
static const struct entry *obstacle_of(struct graph *graph, const struct link *link)
{
    if (link->state != LINK_UNVERIFIED || !link->reference || link->site->is_mention ||
        link_key(link).space != &path_space)
        return NULL;
    const struct entry *entry = tree_find_obstacle(graph->tree, link_key(link).text);
    if (!entry || tree_is_dangling(graph->tree, entry) || tree_list(graph->tree, entry)->problem)
        return entry;
    return NULL;
}

static void report_put_away(struct graph *graph, struct put_away file)
{
    struct finding finding =
        unreadable_finding(&graph->arena, "an interrupted edit has put it away");

    finding.path = file.path;
    finding.help =
        str_format(&graph->arena, "run 'assetlint fix', which brings it back from '%.*s'",
                   STR_ARG(graph_show_path(graph, file.slot)));
    graph_report(graph, &finding);
    graph_add_gap(graph, (struct gap){GAP_UNREADABLE, file.path});
}

/* A journal is on the disk, even if the commit that is checked takes only the file's absence. */
static void check_journals(struct graph *graph)
{
    struct tree *disk = graph->work_tree ? graph->work_tree : graph->tree;

    for (const struct entry *home = tree_find(disk, graph->root->path); home; home = home->parent) {
        put_away_list files = find_put_away(&graph->arena, disk, home);

        for (size_t i = 0; i < files.count; i++)
            if (path_is_within(files.items[i].path, graph->root->path) &&
                !tree_find(graph->tree, files.items[i].path))
                report_put_away(graph, files.items[i]);
    }
}

static void check_files(struct graph *graph)
{
    struct arena scratch = {0};
    struct map obstacles = {0};

    for (size_t i = 0; i < graph->gaps.count; i++)
        map_add(&scratch, &obstacles, graph->gaps.items[i].path); /* these are reported already */
    for (size_t i = 0; i < graph->files.count; i++) {
        for (const struct link *link = graph->files.items[i]->links; link; link = next_link(link)) {
            const struct entry *entry = obstacle_of(graph, link);

            if (!entry || !map_add(&scratch, &obstacles, entry->path))
                continue;
            if (!tree_is_dangling(graph->tree, entry))
                graph_report_unlisted(graph, entry);
            else if (!graph_find_file(graph, entry))
                report_dangling(graph, entry, true);
        }
    }
    for (size_t i = 0; i < graph->files.count; i++) {
        struct file *file = graph_edit_file(graph, graph->files.items[i]);

        check_file(graph, file, obstacles.index.count && map_get(&obstacles, file->entry->path));
    }
    check_journals(graph);
    arena_free(&scratch);
}

const struct rule_row unreadable_rule = {
    .name = "unreadable",
    .severity = SEVERITY_ERROR,
    .summary = "a file or folder could not be opened, or is not a regular file",
    .why = "It was not checked, so a pass would say nothing about the faults in it. "
           "It is only a warning if the check can do without it.",
    .repair = "check its permissions, or put a regular file in its place",
    .example = "In a Godot project, a script is a link to a file on one person's machine.",
    .example_files = "  player.gd\n"
                     "-     (a symbolic link to ../../shared/player.gd)\n"
                     "+     extends Node\n",
    .check = check_files,
};
