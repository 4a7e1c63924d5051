/*
 * A parameter or a state that a change takes from one controller, while a script beside its
 * Animator still names it.
 *
 * A full check asks only whether any controller has the name, and names such as "Speed" are in
 * many. A script may drive several Animators, so only the loss of a name is reported here.
 */
#include "engines/unity/empty_fields.h"
#include "engines/unity/evidence.h"
#include "engines/unity/names.h"

enum {
    DEEPEST_VARIANT = 8,
    MOST_STEPS = 20000000
};

struct check {
    const struct view *view;
    struct arena arena;
    struct index lost;     /* by hash_name */
    struct index losers;   /* the controllers that have lost any */
    struct index reported; /* links */
    size_t steps;
};

static uint64_t hash_name(const struct file *controller, struct key name)
{
    return str_hash(name.text, hash_pointer(controller) + hash_pointer(name.space));
}

static bool is_name_in_controller(struct key key)
{
    return key.space == &unity_parameter_names || key.space == &unity_state_names ||
           key.space == &unity_hashed_names;
}

static void find_losses(struct check *c, const struct file *controller)
{
    const struct facts *now = view_facts(c->view, controller);
    const struct facts *then =
        view_facts(c->view, graph_file_at(c->view->graph->base, controller->entry->path));
    struct index kept = {0};

    for (size_t i = 0; i < now->definition_count; i++)
        index_add(&c->arena, &kept, hash_name(controller, now->definitions[i].key));
    for (size_t i = 0; then && i < then->definition_count; i++) {
        uint64_t hash = hash_name(controller, then->definitions[i].key);

        if (is_name_in_controller(then->definitions[i].key) && !index_has(&kept, hash)) {
            index_add(&c->arena, &c->lost, hash);
            index_add(&c->arena, &c->losers, hash_pointer(controller));
        }
    }
}

static void report(const struct view *view, const struct link *name, const struct link *player)
{
    struct finding finding = {
        .rule = RULE_UNDEFINED_ID,
        .severity = SEVERITY_WARNING,
        .path = name->from->entry->path,
        .span = name->reference->span,
        .target = name->reference->key.text,
        .message = str_format(view->arena,
                              "'%s' no longer has the %s '%.*s', and an object in '%s' has that "
                              "controller beside this script",
                              player->to->entry->name.ptr, name->reference->key.space->noun,
                              STR_ARG(name->reference->key.text), player->from->entry->name.ptr),
        .help = STR("write its present name, or add it again in the Animator window"),
    };

    finding_relate(view->arena, &finding,
                   (struct related){player->from->entry->path, player->reference->span,
                                    unity_label(view, player)});
    view_report(view, &finding);
}

/* A name that no controller has any more has a finding already. */
static void check_script(struct check *c, const struct file *script, const struct link *player)
{
    struct unity_lineage lineage;

    unity_trace_script(c->view, script, &lineage);
    for (size_t i = 0; i < lineage.count; i++)
        for (const struct link *link = lineage.parts[i].file->links;
             link && c->steps++ < MOST_STEPS; link = next_link(link))
            if (link->reference && link->state != LINK_MISSING &&
                index_has(&c->lost, hash_name(player->to, link->reference->key)) &&
                index_add(&c->arena, &c->reported, hash_pointer(link)))
                report(c->view, link, player);
}

/* The Animator is mostly on the script's own object, or on a child that has the model. */
static bool is_beside(struct unity_place component, const struct unity_object *animator)
{
    const struct unity_object *holder = unity_object(component.document, animator->owner);
    const struct unity_object *parent = holder ? unity_parent_of(component.document, holder) : NULL;

    if (component.object->owner == animator->owner ||
        (parent && component.object->owner == parent->id))
        return true;
    for (const struct unity_value *value = NULL; (value = unity_next_value(component, value));)
        if (value->local_id == animator->id)
            return true;
    return false;
}

/* All the scripts of a prefab, with those of the prefab that it is a variant of. */
static void check_prefab(struct check *c, const struct file *prefab, const struct link *player,
                         unsigned depth)
{
    const struct unity_document *document = unity_document_of(c->view, prefab);

    for (uint32_t i = 0; document && i < document->object_count && c->steps++ < MOST_STEPS; i++) {
        const struct unity_object *object = &document->objects[i];
        const struct file *source = unity_script_file(c->view, prefab, object);

        if (source && source->kind == KIND_SCRIPT)
            check_script(c, source, player);
        else if (source && !object->above && depth < DEEPEST_VARIANT)
            check_prefab(c, source, player, depth + 1);
    }
}

static bool is_animator(const struct unity_object *object)
{
    return strcmp(object->type, "Animator") == 0;
}

static bool has_one_animator(struct check *c, const struct unity_document *document)
{
    size_t count = 0;

    for (uint32_t i = 0; i < document->object_count && c->steps++ < MOST_STEPS; i++)
        count += is_animator(&document->objects[i]);
    return count == 1;
}

static void check_scripts_beside(struct check *c, struct unity_place animator,
                                 const struct link *player)
{
    struct unity_place place = animator;

    for (uint32_t i = 0; i < place.document->object_count && c->steps++ < MOST_STEPS; i++) {
        place.object = &place.document->objects[i];
        const struct file *script =
            place.object->owner ? unity_script_file(c->view, place.file, place.object) : NULL;

        if (script && is_beside(place, animator.object))
            check_script(c, script, player);
    }
}

/* The link to the controller is an Animator's own, or an instance's override of one. */
static void check_player(struct check *c, const struct link *player)
{
    const struct unity_use *use = unity_use_of(player->reference);
    struct unity_place place = {player->from, unity_document_of(c->view, player->from)};

    if (!use || !place.document || place.document->is_binary ||
        strcmp(use->field, "m_Controller") != 0)
        return;
    place.object = &place.document->objects[use->object];
    if (!is_animator(place.object))
        check_prefab(c, unity_script_file(c->view, place.file, place.object), player, 0);
    else if (place.file->kind == KIND_PREFAB && has_one_animator(c, place.document))
        check_prefab(c, place.file, player, 0);
    else
        check_scripts_beside(c, place, player);
}

/* The hook's cache leaves such a change to the whole check: see unity_may_be_held_in_string. */
void unity_check_lost_parameters(const struct view *view)
{
    const struct graph *graph = view->graph;
    struct check c = {view};

    for (size_t i = 0; graph->base && !graph->slice && i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        if (file->kind == KIND_ANIMATION && !file->unread && unity_document_of(view, file) &&
            unity_is_changed(view, file))
            find_losses(&c, file);
    }
    for (size_t i = 0; c.losers.count && i < graph->files.count; i++)
        for (const struct link *link = graph->files.items[i]->links; link; link = next_link(link))
            if (link->reference && index_has(&c.losers, hash_pointer(link->to)))
                check_player(&c, link);
    arena_free(&c.arena);
}
