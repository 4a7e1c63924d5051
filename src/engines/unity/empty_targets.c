/*
 * An event's call in a prefab that has no target. A prefab cannot point into a scene, so making one
 * of a button empties the target. That is a fault wherever no instance fills it in again.
 */
#include "engines/unity/calls.h"
#include "engines/unity/empty_fields.h"
#include "engines/unity/evidence.h"
#include "graph/key_index.h"

struct check {
    const struct view *view;
    size_t steps;
};

/* An override that the change has cleared has a finding of its own. */
static bool is_or_was_set(const struct view *view, struct unity_place instance,
                          const struct unity_value *value)
{
    if (value->is_set || !view->graph->base)
        return value->is_set;
    value = unity_value_of(unity_place_in_base(view, instance), str_from(value->field));
    return value && value->is_set;
}

/* `id` is that of the call's object in the instance's prefab, or 0 if any object may be meant. */
static bool sets_target(const struct view *view, struct unity_place instance,
                        const struct unity_call *call, int64_t id)
{
    struct str event = str_from(call->path);
    /* An override numbers the items on the way to an event, so only the outermost field counts. */
    struct str field = str_split(&event, '.');

    for (const struct unity_value *value = NULL; (value = unity_next_value(instance, value));) {
        struct str path = str_from(value->field);

        if (str_ends(path, UNITY_CALL_TARGET) && str_eq(str_split(&path, '.'), field) &&
            (!id || value->overridden == id) && is_or_was_set(view, instance, value))
            return true;
    }
    return false;
}

/*
 * An instance in which the call stays empty, or `at` itself if it is in a scene or in a prefab that
 * only code spawns. No place if there is none. Ids change from one level of prefabs to the next.
 */
static struct unity_place find_bare(struct check *c, const struct unity_call *call,
                                    struct unity_place at, unsigned depth)
{
    const struct unity_instances *all = unity_instances_of(c->view);
    const struct unity_instance *instance = unity_first_instance(all, at.file);
    struct unity_place bare = {0};

    if (!instance && !(all->has_blind_spot && at.file->kind & KIND_PREFAB))
        return at;
    for (; instance && !bare.file && depth < DEEPEST_PREFAB && c->steps++ < MOST_INSTANCE_STEPS;
         instance = instance->next)
        if (!instance->place.object->removes_objects &&
            !sets_target(c->view, instance->place, call, depth ? 0 : at.object->id))
            bare = find_bare(c, call, instance->place, depth + 1);
    return bare;
}

static void report(const struct view *view, const struct link *link, struct unity_place place,
                   struct unity_place bare)
{
    const struct unity_call *call = link->reference->detail;
    struct finding finding = {
        .rule = RULE_EMPTY_REFERENCE,
        .path = place.file->entry->path,
        .span = link->reference->span,
        .target = link->reference->written,
        .label = unity_label_in(view->arena, place.document, place.object, STR(""), call->path),
        .message = str_format(view->arena, UNITY_NO_TARGET, STR_ARG(link->reference->written)),
        .help = STR(UNITY_SET_TARGET),
    };

    if (bare.file != place.file)
        finding_relate(view->arena, &finding,
                       (struct related){bare.file->entry->path, unity_object_span(bare.object),
                                        STR("an instance that sets none either")});
    view_report(view, &finding);
}

static void judge(struct check *c, const struct link *link)
{
    const struct view *view = c->view;
    struct evidence *evidence = view->cache;
    const struct unity_call *call = link->reference->detail;
    const struct unity_document *document = unity_document_of(view, link->from);
    struct unity_place place = {link->from, document, &document->objects[call->object]};
    struct unity_place bare = find_bare(c, call, place, 0);

    if (bare.file && view->graph->slice)
        evidence->suspects +=
            str_hash(place.file->entry->path,
                     str_hash(bare.file->entry->path, key_id(link->reference->key)));
    else if (bare.file)
        report(view, link, place, bare);
}

void unity_check_empty_targets(const struct view *view)
{
    const struct graph *graph = view->graph;
    struct check c = {view};

    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        if (!(file->kind & KIND_PREFAB) || !(graph->slice || unity_is_in_game(view, file)))
            continue;
        /* A target that the change has cleared is missing by now, and has its finding. */
        for (const struct link *link = file->links; link; link = next_link(link))
            if (link->reference && link->reference->key.space == &unity_call_targets &&
                link->reference->detail && link->state != LINK_MISSING &&
                !unity_is_left_over_call(view, link))
                judge(&c, link);
    }
}
