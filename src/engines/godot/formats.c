/* A path that code fills in, such as "res://levels/%d.tscn", which no file can match. */
#include "base/path.h"
#include "engines/godot/resolve.h"

enum {
    MOST_ENTRIES = 20000 /* that are searched for one format */
};

struct search {
    const struct pattern *pattern;
    size_t steps;
    bool is_found;
};

/* What we cannot see into, or gave up on, may hold the file. */
static bool look_at(void *context, const struct entry *entry)
{
    struct search *s = context;
    bool is_start = str_starts(entry->path, s->pattern->start);

    s->is_found |= ++s->steps > MOST_ENTRIES ||
                   (is_start && (str_ends(entry->name, s->pattern->end) ||
                                 (entry->type != ENTRY_FILE && entry->type != ENTRY_FOLDER)));
    return is_start && !s->is_found;
}

static struct resolution resolve_format(const struct view *view, const struct link *link)
{
    struct tree *tree = view->graph->tree;
    struct search s = {link->reference->detail};
    struct str path = path_folder(s.pattern->start);
    const struct entry *folder = tree_find(tree, path);

    if (folder && folder->type == ENTRY_FOLDER)
        tree_walk(tree, folder, look_at, &s);
    if (s.is_found)
        return (struct resolution){LINK_FOUND};
    if ((folder ? folder->type != ENTRY_FOLDER : !!tree_find_obstacle(tree, path)) ||
        graph_is_generated(view->graph, str_format(view->arena, "%s0%s", s.pattern->start.ptr,
                                                   s.pattern->end.ptr)))
        return (struct resolution){LINK_PROVIDED};
    struct explanation why = {
        .message = str_format(view->arena, "no file matches '%.*s', whatever code fills in",
                              STR_ARG(link->reference->key.text)),
        .help = STR("write the present folder and extension of the files that it is meant for"),
        .has_known_cause = true,
    };
    /* A folder that is there may be waiting for content that is optional. */
    return folder || godot_any_script(view, LOADS_PACKS)
               ? resolved_in_doubt(view, &why)
               : resolved_as(view, link, LINK_MISSING, &why);
}

static const struct space formats = {.noun = "file",
                                     .missing_rule = RULE_MISSING_ASSET,
                                     .is_inner = true,
                                     .resolve = resolve_format};

/* Games write data files of their own, but hardly scenes, images or sounds. */
void godot_refer_to_format(struct reader *r, struct literal format)
{
    static const struct site site = {.missing = SEVERITY_WARNING};
    size_t hole = godot_find_placeholder(format.text);
    struct str ending = path_extension(str_skip(format.text, hole));

    if (!str_starts(format.text, RES_SCHEME) || !ending.len ||
        !(godot_type_of(r->settings, format.text)->kind &
          (KIND_SCENE | KIND_SCRIPT | KIND_TEXTURE | KIND_SOUND | KIND_MODEL)))
        return;
    struct pattern pattern = godot_pattern_of(r->keep, r->settings, format.text, ending);
    pattern.end = str_copy(r->keep, pattern.end);
    if (!pattern.is_anywhere && pattern.end.len)
        emit_reference(
            r, &(struct reference){.site = &site,
                                   .key = {&formats, .text = format.text},
                                   .span = format.span,
                                   .detail = arena_copy(r->keep, &pattern, 1, sizeof pattern)});
}
