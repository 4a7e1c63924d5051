/*
 * The paths of the objects that a clip animates, from the object that plays it. One clip may serve
 * several hierarchies, so a path is at fault only if all of them are known and none has it.
 */
#include "engines/unity/evidence.h"
#include "engines/unity/hierarchy.h"
#include "engines/unity/names.h"

enum {
    LONGEST_PATH = 1000
};

/* What the graph shows of one file. */
struct usage {
    LIST(const struct link *) players;     /* of a clip or controller: from a component */
    LIST(const struct file *) controllers; /* of a clip */
    LIST(const struct file *) nesting;     /* of a prefab: the files with an instance of it */
    bool has_other_user;                   /* such as a script, which may play it on any object */
    struct unity_hierarchy hierarchy;      /* of a document, once it is needed */
};

/* A part of the view's cache. */
struct unity_bindings {
    const struct view *view;
    struct usage **by_file;
    struct unity_descent descent;
};

static struct usage *usage_of(struct unity_bindings *b, const struct file *file)
{
    if (!b->by_file[file->index])
        b->by_file[file->index] = ARENA_NEW(b->view->arena, struct usage);
    return b->by_file[file->index];
}

static void add_link(struct unity_bindings *b, const struct link *link)
{
    const struct unity_use *use = link->reference ? unity_use_of(link->reference) : NULL;
    const struct unity_document *document = use ? unity_document_of(b->view, link->from) : NULL;
    struct str type = str_from(document ? document->objects[use->object].type : "");
    struct usage *usage = usage_of(b, link->to);

    if (link->to->kind == KIND_PREFAB) {
        if (link->site->is_inclusion &&
            (!usage->nesting.count || usage->nesting.items[usage->nesting.count - 1] != link->from))
            LIST_ADD(b->view->arena, &usage->nesting, link->from);
    } else if (str_among(type, "Animator Animation")) {
        LIST_ADD(b->view->arena, &usage->players, link);
    } else if (str_among(type, "AnimatorState BlendTree")) {
        LIST_ADD(b->view->arena, &usage->controllers, link->from);
    } else {
        usage->has_other_user = true;
    }
}

static struct unity_bindings *bindings_of(const struct view *view)
{
    struct evidence *e = view->cache;
    const struct graph *graph = view->graph;

    if (e->bindings)
        return e->bindings;
    e->bindings = ARENA_NEW(view->arena, struct unity_bindings);
    *e->bindings =
        (struct unity_bindings){view, ARENA_ARRAY(view->arena, struct usage *, graph->files.count)};
    for (size_t i = 0; i < graph->files.count; i++)
        for (const struct link *link = graph->files.items[i]->links; link; link = next_link(link))
            if (link->to && link->to->kind & (KIND_ANIMATION | KIND_PREFAB))
                add_link(e->bindings, link);
    return e->bindings;
}

/* An instance of the prefab may add an object of this name, or rename one. */
static bool may_instance_add(struct unity_bindings *b, const struct usage *prefab, struct str name)
{
    for (size_t i = 0; i < prefab->nesting.count; i++) {
        const struct unity_document *document =
            unity_document_of(b->view, prefab->nesting.items[i]);

        for (uint32_t k = 0; document && k < document->object_count; k++)
            if (b->descent.steps++ > MOST_STEPS_DOWN ||
                str_eq(unity_scalar(b->view->arena, str_from(document->objects[k].name)), name))
                return true;
    }
    return false;
}

static bool may_have_path(struct unity_bindings *b, const struct link *player, struct str path)
{
    const struct unity_document *document = unity_document_of(b->view, player->from);
    int64_t root = document->objects[unity_use_of(player->reference)->object].owner;
    struct usage *usage = usage_of(b, player->from);

    if (!usage->hierarchy.document)
        usage->hierarchy = unity_hierarchy_of(b->view->arena, document);
    if (unity_find_child(&usage->hierarchy, root, path, &b->descent) != CHILD_ABSENT)
        return true;
    return may_instance_add(b, usage, str_split(&b->descent.unmatched, '/'));
}

/* `*player` is set to one that lacks the path. */
static bool may_be_played_with(struct unity_bindings *b, const struct file *file, struct str path,
                               const struct link **player)
{
    const struct usage *usage = usage_of(b, file);

    if (usage->has_other_user || file->is_entry_point || b->descent.steps++ > MOST_STEPS_DOWN)
        return true;
    for (size_t i = 0; i < usage->players.count; i++) {
        *player = usage->players.items[i];
        if (may_have_path(b, *player, path))
            return true;
    }
    return false;
}

static struct resolution resolve(const struct view *view, const struct link *link)
{
    struct unity_bindings *b = bindings_of(view);
    const struct usage *clip = usage_of(b, link->from);
    struct str path = link->reference->key.text;
    const struct link *player = NULL;
    bool may_be_right =
        view->graph->reached_opaque || may_be_played_with(b, link->from, path, &player);

    for (size_t i = 0; !may_be_right && i < clip->controllers.count; i++)
        may_be_right = may_be_played_with(b, clip->controllers.items[i], path, &player);
    if (may_be_right || !player)
        return (struct resolution){LINK_OPEN};
    return resolved_as(
        view, link, LINK_MISSING,
        &(struct explanation){
            .message = str_format(view->arena,
                                  "the clip animates '%.*s', but no object that plays it has that "
                                  "child, unless code adds one",
                                  STR_ARG(path)),
            .help = STR("if the child was renamed or moved, change its path in the Animation "
                        "window; if it is gone, remove its properties there"),
            .has_known_cause = true,
            .cause = link->from->entry->path,
            .related = {{player->from->entry->path, player->reference->span,
                         unity_label(view, player)}},
        });
}

static const struct space animated_objects = {
    .noun = "object",
    .missing_rule = RULE_UNDEFINED_ID,
    .is_opaque = true,
    .is_inner = true,
    .resolve = resolve,
    .resolves_last = true,
};

static const struct site binding = {.missing = SEVERITY_WARNING};

/* After the sample rate come the same paths again, as hashes and for the editor. The search
 * for m_SampleRate is quickest from a rare letter. */
void unity_read_bindings(struct reader *r, struct str text)
{
    const struct str key = STR("path: ");
    struct map seen = {0};

    text = str_slice(text, 0, str_find(text, 0, STR("Rate: ")));
    for (size_t at = 0; (at = str_find(text, at, key)) != NOT_FOUND;) {
        struct str rest = str_skip(text, at + key.len);
        struct str written = str_trim(str_split(&rest, '\n'));
        bool is_key = str_ends(str_slice(text, 0, at), STR("\n    "));

        at = text.len - rest.len;
        /* The editor wraps a long value, and the text may end in the middle of one. */
        if (!is_key || !written.len || written.len > LONGEST_PATH || rest.len < key.len ||
            str_starts(rest, STR("     ")) || !map_add(r->arena, &seen, written))
            continue;
        emit_reference(r, &(struct reference){
                              &binding,
                              {&animated_objects, r->path, unity_scalar(r->arena, written)},
                              unity_span(text, written),
                          });
    }
}
