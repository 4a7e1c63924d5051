/* The uses that no reference states: built paths, bare file names and pasted textures. */
#include "base/path.h"
#include "engines/godot/md5.h"
#include "engines/godot/resolve.h"

/* Past this much work a file's patterns are taken to match anything. */
enum {
    MOST_STEPS = 2000000
};

struct namesake {
    const struct file *file;
    const struct namesake *next;
};

/* The search for the files that one file's computed names may stand for. */
struct name_matcher {
    const struct view *view;
    struct derivation *out;
    size_t steps;
    const struct file *from;
    bool has_given_up; /* on `from` */
    const struct pattern *pattern;
};

static void index_names(const struct view *view, struct map *by_name)
{
    for (size_t i = view->graph->files.count; i-- > 0;) {
        const struct file *file = view->graph->files.items[i];

        if (!file->is_content || file->scheme)
            continue;
        void **place = map_place(view->arena, by_name, file->entry->name);
        struct namesake *namesake = ARENA_NEW(view->arena, struct namesake);
        *namesake = (struct namesake){file, *place};
        *place = namesake;
    }
}

static const struct namesake *files_named(const struct view *view, struct str name)
{
    struct godot_cache *cache = view->cache;

    if (!cache->files_by_name.index.count)
        index_names(view, &cache->files_by_name);
    return map_get(&cache->files_by_name, name);
}

const struct file *godot_only_file_named(const struct view *view, struct str name)
{
    const struct namesake *namesake = files_named(view, name);

    return namesake && !namesake->next ? namesake->file : NULL;
}

const struct file *godot_file_ending_in(const struct view *view, struct str end)
{
    for (const struct namesake *n = files_named(view, path_name(end)); n; n = n->next)
        if (str_ends(n->file->entry->path, end))
            return n->file;
    return NULL;
}

static bool can_step(struct name_matcher *m)
{
    m->has_given_up = ++m->steps > MOST_STEPS;
    return m->steps <= MOST_STEPS;
}

static void add_edge(struct name_matcher *m, const struct file *to)
{
    if (to && to != m->from && !to->scheme)
        imply_use(m->out, m->from, to);
}

static bool match(void *context, const struct entry *entry)
{
    struct name_matcher *m = context;
    const struct file *file = graph_find_file(m->view->graph, entry);

    if (!can_step(m))
        return false;
    if (file && file->is_content && str_ends(entry->name, m->pattern->end) &&
        (!m->pattern->kind || file->kind == m->pattern->kind))
        add_edge(m, file);
    return entry->name.ptr[0] != '.';
}

static const struct entry *first_from(const struct listing *listing, struct str name)
{
    const struct entry *first = listing->entries;

    for (size_t count = listing->count; count;) {
        size_t half = count / 2;
        bool is_before = str_compare(first[half].name, name) < 0;

        first += is_before ? half + 1 : 0;
        count = is_before ? count - half - 1 : half;
    }
    return first;
}

/*
 * A path that may lead anywhere would make every file used, so it is recorded as a gap instead.
 * Gives whether to go on and match the pattern.
 */
static bool admit_open_path(struct name_matcher *m, const struct pattern *pattern)
{
    struct str from = godot_res_path(m->view->arena, m->view->settings, m->from->entry->path);

    /* Add-ons put together any path that their user gives them. */
    if (str_starts(from, STR("res://addons/")))
        return false;
    imply_computed_name(m->out, m->from, pattern->span);
    return pattern->end.len;
}

static void follow_pattern(struct name_matcher *m, const struct pattern *pattern)
{
    if (pattern->is_anywhere && span_is_set(pattern->span) && !admit_open_path(m, pattern))
        return;
    const struct graph *graph = m->view->graph;
    struct str start = path_name(pattern->start);
    const struct listing *listing =
        tree_list(graph->tree, tree_find(graph->tree, path_folder(pattern->start)));

    m->pattern = pattern;
    for (const struct entry *entry = first_from(listing, start);
         entry != listing_end(listing) && str_starts(entry->name, start); entry++)
        if (match(m, entry) && entry->type != ENTRY_FILE)
            tree_walk(graph->tree, entry, match, m);
}

static void follow_path_end(struct name_matcher *m, struct str end)
{
    for (const struct namesake *n = files_named(m->view, path_name(end)); n && can_step(m);
         n = n->next)
        if (str_ends(n->file->entry->path, end))
            add_edge(m, n->file);
}

static void hash_paths(const struct view *view, const struct namesake *first)
{
    struct godot_cache *cache = view->cache;

    for (const struct namesake *n = first; n; n = n->next) {
        const struct entry *entry = n->file->entry;
        struct md5 md5 = {0};

        md5_add(&md5, godot_res_path(view->arena, view->settings, entry->path));
        struct str hash = md5_finish(&md5, view->arena);
        *map_place(view->arena, &cache->imported,
                   str_format(view->arena, "%s-%s", entry->name.ptr, hash.ptr)) = (void *)n->file;
    }
}

struct resolution godot_resolve_imported(const struct view *view, const struct link *link)
{
    const struct godot_settings *settings = view->settings;
    struct godot_cache *cache = view->cache;
    struct str key = link->reference->key.text;
    struct str name = str_slice(key, 0, str_find_last(key, '-'));
    const struct namesake *first = files_named(view, name);

    if (map_add(view->arena, &cache->hashed_names, name))
        hash_paths(view, first);
    const struct file *source = map_get(&cache->imported, key);
    if (source)
        return (struct resolution){LINK_FOUND, source};
    struct explanation why = {
        .severity = settings->has_blind_spot ? SEVERITY_WARNING : SEVERITY_ERROR,
        .cause = key,
        .message = str_format(view->arena, "this is a pasted copy of '%.*s', which %s",
                              STR_ARG(name), first ? "has moved since" : "is gone"),
        .help = STR("drag the image itself onto the property, in place of the copy"),
    };
    if (first)
        why.related[0] =
            (struct related){first->file->entry->path, WHOLE_FILE, STR("a file of that name")};
    return resolved_as(view, link, LINK_MISSING, &why);
}

void godot_imply_computed_uses(const struct view *view, struct derivation *out)
{
    const struct godot_cache *cache = view->cache;
    struct name_matcher m = {view, out};

    for (size_t i = 0; i < cache->folded_patterns.count; i++) {
        m.from = cache->folded_patterns.items[i].from;
        follow_pattern(&m, &cache->folded_patterns.items[i].pattern);
        if (m.has_given_up)
            imply_traits(out, m.from, (struct file_traits){.unread = GAP_COMPUTED_NAME});
    }
    for (size_t i = 0; i < view->graph->readings.count; i++) {
        const struct reading *reading = view->graph->readings.items[i];

        if (reading->part != view->part || !reading->facts || !reading->facts->detail)
            continue;
        const struct godot_facts *facts = reading->facts->detail;
        m.from = reading->file;
        m.has_given_up = false;
        for (size_t k = 0; k < facts->patterns.count; k++)
            follow_pattern(&m, &facts->patterns.items[k]);
        for (size_t k = 0; k < facts->path_ends.count; k++)
            follow_path_end(&m, facts->path_ends.items[k].text);
        if (m.has_given_up)
            imply_traits(out, m.from, (struct file_traits){.unread = GAP_COMPUTED_NAME});
    }
}
