/* "It works on my machine": what the disk has and git does not. */
#include "base/path.h"
#include "check/why.h"
#include "git/history.h"

/* Under --rev, a file may be missing from that commit and yet be in git. */
static bool is_in_index(const struct inquiry *q, struct str path)
{
    const struct git_listing *index = git_index(q->comparison->workspace->repository);
    struct arena scratch = {0};
    size_t below = git_seek(index, str_concat(&scratch, path, STR("/")));

    arena_free(&scratch);
    return git_find(index, path) ||
           (below < index->count && path_is_within(index->items[below].path, path));
}

static struct str submodule_around(const struct inquiry *q, struct str path)
{
    while ((path = path_folder(path)).len) {
        const struct git_item *item = git_find(&q->comparison->workspace->listing, path);

        if (item && item->mode == GIT_SUBMODULE)
            break;
    }
    return path;
}

static bool find_file(void *has_file, const struct entry *entry)
{
    *(bool *)has_file |= entry->type != ENTRY_FOLDER;
    return !*(bool *)has_file;
}

static bool is_empty_folder(struct tree *disk, struct str path)
{
    const struct entry *entry = tree_find(disk, path);
    bool has_file = false;

    tree_walk(disk, entry, find_file, &has_file);
    return entry->type == ENTRY_FOLDER && !has_file;
}

static void tell_ignored(struct inquiry *q, struct absence *absence, struct str story,
                         const struct git_ignore_rule *rule, struct str words)
{
    tell_story(q, absence,
               str_format(&q->scratch, "%s, hidden from git by '%.*s' in %.*s:%.*s", story.ptr,
                          STR_ARG(rule->pattern), STR_ARG(rule->file), STR_ARG(rule->line)),
               str_format(&q->scratch,
                          "if a build makes it, list it under 'generated' in " CONFIG_NAME
                          "; else change that rule, or run: git add -f %s",
                          words.ptr));
}

static void tell_untracked(struct inquiry *q, struct absence *absence, const str_list *paths,
                           const struct map *ignored)
{
    struct str submodule = submodule_around(q, paths->items[0]);
    struct str words = command_words(q, paths->items, paths->count);
    const struct git_ignore_rule *rule = NULL;
    struct str path = paths->items[0];

    for (size_t i = 0; i < paths->count && !rule; i++)
        if ((rule = map_get(ignored, paths->items[i])))
            path = paths->items[i];
    struct str story =
        str_format(&q->scratch, "%s exists only on your machine", it_or_path(q, absence, path).ptr);
    absence->result->is_fixable = false; /* `fix` works on the disk, where nothing is wrong */
    if (submodule.len)
        tell_story(q, absence, story,
                   str_format(&q->scratch, "commit it in its submodule, then run: git add %s",
                              command_words(q, &submodule, 1).ptr));
    else if (rule)
        tell_ignored(q, absence, story, rule, words);
    else if (is_empty_folder(q->comparison->workspace->work_tree, path))
        tell_story(
            q, absence, str_concat(&q->scratch, story, STR(", since git keeps no empty folder")),
            STR("put an empty file named .gitkeep in it and add that, or delete the folder"));
    else
        tell_story(q, absence, story, str_format(&q->scratch, "run: git add %s", words.ptr));
}

static void tell_unstaged(struct inquiry *q, struct absence *absence, struct str definer)
{
    const struct git_item *item = git_find(&q->comparison->workspace->listing, definer);

    if (q->comparison->run->options.is_staged && item && !item->is_on_disk)
        tell_story(q, absence,
                   str_format(&q->scratch, "your copy of '%s' has it, but that edit is not staged",
                              path_in_story(q, absence, definer).ptr),
                   str_format(&q->scratch, "run: git add %s", command_words(q, &definer, 1).ptr));
}

void explain_by_disk(struct inquiry *q)
{
    struct comparison *c = q->comparison;
    const struct analysis **on_disk =
        ARENA_ARRAY(&q->scratch, const struct analysis *, c->today.count);
    struct trail *trails = ARENA_ARRAY(&q->scratch, struct trail, q->absences.count);
    str_list paths = {0};

    for (size_t i = 0; i < q->absences.count; i++) {
        size_t project = q->absences.items[i].project;

        if (!on_disk[project])
            on_disk[project] = comparison_analyse_disk(c, c->today.items[project]);
        if (on_disk[project])
            trails[i] = trail_in(q, &q->absences.items[i], on_disk[project]->graph);
        for (size_t k = 0; k < trails[i].lacking.count; k++)
            LIST_ADD(&q->scratch, &paths, trails[i].lacking.items[k]);
    }
    struct map ignored =
        paths.count ? git_ignore_rules(c->workspace->repository, &paths) : (struct map){0};
    for (size_t i = 0; i < q->absences.count; i++) {
        if (trails[i].lacking.count && !is_in_index(q, trails[i].lacking.items[0]))
            tell_untracked(q, &q->absences.items[i], &trails[i].lacking, &ignored);
        else if (trails[i].definer.len)
            tell_unstaged(q, &q->absences.items[i], trails[i].definer);
    }
}
