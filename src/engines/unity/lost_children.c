/*
 * A child that a script finds with `transform.Find`, and that a change renames, moves or removes.
 *
 * object_names.c asks only whether any object has the name, and names such as "Icon" are
 * everywhere. One class may serve objects that lack the child, so only the loss of one is reported
 * here.
 */
#include "base/path.h"
#include "engines/unity/empty_fields.h"
#include "engines/unity/evidence.h"
#include "engines/unity/hierarchy.h"
#include "engines/unity/names.h"

struct check {
    const struct view *view;
    struct arena arena;
    struct index reported; /* links */
    struct unity_descent descent;
    struct unity_hierarchy now, then; /* of the present document, once they are needed */
};

static bool is_search_for_own_child(const struct link *link)
{
    if (!link->reference || link->reference->key.space != &unity_object_names ||
        link->state == LINK_MISSING)
        return false;
    const struct unity_search *search = link->reference->detail;
    return search->is_for_child && !search->is_unsure;
}

static bool is_lost(struct check *c, struct unity_place user, const struct unity_document *former,
                    struct str path)
{
    if (!c->now.document) {
        c->now = unity_hierarchy_of(&c->arena, user.document);
        c->then = unity_hierarchy_of(&c->arena, former);
    }
    return unity_find_child(&c->then, user.object->owner, path, &c->descent) == CHILD_PRESENT &&
           unity_find_child(&c->now, user.object->owner, path, &c->descent) == CHILD_ABSENT;
}

static void report(const struct view *view, const struct link *link, struct unity_place user)
{
    struct str class = unity_script_name(view, user.file, user.object);
    struct finding finding = {
        .rule = RULE_UNDEFINED_ID,
        .severity = SEVERITY_WARNING,
        .path = link->from->entry->path,
        .span = link->reference->span,
        .target = link->reference->key.text,
        .message =
            str_format(view->arena,
                       "an object in '%s' has this script and no longer has the child '%.*s', so "
                       "transform.Find gives null there",
                       user.file->entry->name.ptr, STR_ARG(link->reference->key.text)),
        .help = STR(
            "write the child's present path, or use a serialized field, which outlives a rename"),
    };

    finding_relate(
        view->arena, &finding,
        (struct related){user.file->entry->path, unity_object_span(user.object),
                         unity_label_in(view->arena, user.document, user.object, class, NULL)});
    view_report(view, &finding);
}

/* A script that has the name in another string may have begun to make the child itself. */
static void check_script(struct check *c, struct unity_place user,
                         const struct unity_document *former, const struct file *script)
{
    for (const struct link *link = script->links; link && c->descent.steps++ < MOST_STEPS_DOWN;
         link = next_link(link))
        if (is_search_for_own_child(link) && is_lost(c, user, former, link->reference->key.text) &&
            !unity_has_string(unity_script_of(c->view, script),
                              str_split(&c->descent.unmatched, '/'), false) &&
            index_add(&c->arena, &c->reported, hash_pointer(link)))
            report(c->view, link, user);
}

static void check_document(struct check *c, struct unity_place user)
{
    struct unity_lineage lineage;

    c->now.document = NULL;
    for (uint32_t i = 0; i < user.document->object_count; i++) {
        user.object = &user.document->objects[i];
        const struct file *script =
            user.object->owner ? unity_script_file(c->view, user.file, user.object) : NULL;
        struct unity_place then =
            script ? unity_place_in_base(c->view, user) : (struct unity_place){0};

        if (!then.object)
            continue;
        unity_trace_script(c->view, script, &lineage);
        for (size_t k = 0; k < lineage.count; k++)
            check_script(c, user, then.document, lineage.parts[k].file);
    }
}

/* The hook's cache leaves such a change to the whole check: see unity_hash_sought_names. */
void unity_check_lost_children(const struct view *view)
{
    const struct graph *graph = view->graph;
    struct check c = {view};

    for (size_t i = 0; graph->base && !graph->slice && i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];
        const struct unity_document *document = unity_document_of(view, file);

        if (document && unity_is_changed(view, file))
            check_document(&c, (struct unity_place){file, document});
    }
    arena_free(&c.arena);
}
