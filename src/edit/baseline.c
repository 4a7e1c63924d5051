/* Keeps a project's baseline covering the same findings after an edit. */
#include "check/baseline.h"

#include "base/path.h"
#include "base/unicode.h"
#include "check/select.h"
#include "edit/outcome.h"

struct rewriter {
    struct edit *edit;
    struct arena arena;
    struct str old_root, new_root;
    struct map targets; /* the new target of each finding whose target changes, by old key */
};

static struct str key_of(struct arena *arena, const struct baseline_entry *entry, bool has_target)
{
    struct str target = has_target ? entry->target : STR("");

    return str_format(arena, "%.*s\n%.*s\n%.*s", STR_ARG(entry->rule), STR_ARG(entry->path),
                      STR_ARG(target));
}

static struct str moved(struct rewriter *r, struct str path)
{
    struct str in_tree = path_tidy(&r->arena, path_join(&r->arena, r->old_root, path));
    struct str now = edit_new_path(&r->arena, r->edit, in_tree);

    if (str_eq(now, in_tree) && str_eq(r->old_root, r->new_root))
        return path;
    return path_relative(&r->arena, now, r->new_root);
}

static struct baseline entries_of(struct rewriter *r, const struct analysis *analysis)
{
    struct report report = {0};
    struct baseline all = {0};

    report.results = select_findings(&report, analysis, tree_location(r->edit->tree));
    for (size_t i = 0; i < report.results.count; i++)
        LIST_ADD(&r->arena, &all.entries,
                 baseline_entry_for(&r->arena, &report.results.items[i], false));
    arena_free(&report.arena);
    return all;
}

static struct map keys_of(struct arena *arena, const struct baseline *all)
{
    struct map keys = {0};

    for (size_t i = 0; i < all->entries.count; i++)
        map_add(arena, &keys, key_of(arena, &all->entries.items[i], true));
    return keys;
}

/* Of one rule in one file, the targets that go become those that come, in the order written. */
static void pair_targets(struct rewriter *r, struct baseline old, struct baseline new)
{
    struct arena *arena = &r->arena;
    struct map arrivals = {0};

    for (size_t i = 0; i < old.entries.count; i++)
        old.entries.items[i].path = moved(r, old.entries.items[i].path);
    struct map old_keys = keys_of(arena, &old);
    struct map new_keys = keys_of(arena, &new);
    for (size_t i = new.entries.count; i-- > 0;) {
        const struct baseline_entry *entry = &new.entries.items[i];
        void **place = map_place(arena, &arrivals, key_of(arena, entry, false));

        if (!*place)
            *place = ARENA_NEW(arena, str_list);
        str_list *targets = *place;
        if (!map_get(&old_keys, key_of(arena, entry, true)))
            LIST_ADD(arena, targets, entry->target);
    }
    for (size_t i = 0; i < old.entries.count; i++) {
        struct str key = key_of(arena, &old.entries.items[i], true);
        str_list *targets = map_get(&arrivals, key_of(arena, &old.entries.items[i], false));

        if (!map_get(&new_keys, key) && targets && targets->count)
            *map_place(arena, &r->targets, key) = &targets->items[--targets->count];
    }
}

static struct str with_line_ends_of(struct arena *arena, struct str old, struct str text)
{
    struct str line_end = str_contains(old, STR("\r\n")) ? STR("\r\n") : STR("\n");
    struct buffer out = {0};

    if (str_starts(old, UTF8_BOM))
        buffer_add(&out, UTF8_BOM);
    while (text.len) {
        buffer_add(&out, str_split(&text, '\n'));
        buffer_add(&out, line_end);
    }
    return buffer_finish(&out, arena);
}

static bool follow_entries(struct rewriter *r, struct baseline *baseline)
{
    bool has_changed = false;

    for (size_t i = 0; i < baseline->entries.count; i++) {
        struct baseline_entry *entry = &baseline->entries.items[i];
        const struct baseline_entry old = *entry;

        entry->path = moved(r, entry->path);
        const struct str *target = map_get(&r->targets, key_of(&r->arena, entry, true));
        if (target)
            entry->target = *target;
        has_changed |= target || !str_eq(entry->path, old.path);
    }
    return has_changed;
}

void follow_baseline(struct edit *edit, const struct analysis *before, const struct analysis *after)
{
    struct rewriter r = {edit, {0}, before->project->root, after->project->root};
    struct str path = path_join(&edit->arena, r.old_root, STR(BASELINE_NAME));
    struct file_edit *file = tree_find(edit->tree, path) ? edit_open(edit, path) : NULL;
    struct baseline baseline = {0};
    struct syntax_fault fault;

    /* A project at the same root has done it. */
    if (!file || file->edits.count)
        return;
    if (!baseline_parse(&r.arena, file->text, &baseline, &fault)) {
        edit_refuse(edit, path, fault.span, "this baseline cannot be rewritten: %.*s",
                    STR_ARG(fault.message));
    } else {
        pair_targets(&r, entries_of(&r, before), entries_of(&r, after));
        if (follow_entries(&r, &baseline))
            edit_replace(
                edit, path, span_of(0, file->text.len),
                with_line_ends_of(&r.arena, file->text, baseline_print(&r.arena, &baseline)));
    }
    arena_free(&r.arena);
}
