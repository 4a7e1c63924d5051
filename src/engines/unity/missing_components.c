/*
 * A component that a script fetches from its own object, which has none.
 *
 * One class often serves objects of several sorts. So a full check reports the lack only if the
 * script fetches the component as it starts, and some method always uses it. Less proof will do
 * under --since, if the change takes the component away, attaches the script or writes the fetch.
 */
#include "engines/unity/evidence.h"
#include "engines/unity/fetches.h"

enum {
    MOST_STEPS = 2000000
};

struct component {
    struct unity_place place;
    const struct component *next;
};

struct check {
    const struct view *view;
    struct arena arena;
    struct index fetches; /* a unity_fetch_list, by the script's file */
    bool has_additions;
    struct index added_by_instances; /* a list of components, by the prefab's file */
    struct index added_by_code;      /* see unity_addition_hash */
    size_t steps;
};

static bool is_component(const struct unity_object *object)
{
    return object->owner && strcmp(object->type, "GameObject") != 0;
}

static bool is_script(const struct unity_object *object)
{
    return strcmp(object->type, "MonoBehaviour") == 0;
}

static void prepend(struct arena *arena, void **first, struct unity_place place)
{
    *first = arena_copy(arena, &(struct component){place, *first}, 1, sizeof(struct component));
}

/* The class that code names: the engine's own, a script's, or a common one of Unity's packages. */
static struct str type_of(const struct view *view, struct unity_place place)
{
    return is_script(place.object) ? unity_script_name(view, place.file, place.object)
                                   : str_from(place.object->type);
}

/* Code often asks for a base of the engine's classes. */
static bool answers_to(struct str type, struct str asked)
{
    return str_eq(type, asked) ||
           (str_among(asked, "Collider Collider2D Renderer Transform") && str_ends(type, asked)) ||
           (str_is(asked, "Collider") && str_is(type, "CharacterController")) ||
           (str_is(asked, "TMP_Text") && str_starts(type, STR("TextMeshPro")));
}

static bool adds(const struct unity_script *script, struct str asked)
{
    for (size_t i = 0; i < script->added.count; i++)
        if (answers_to(script->added.items[i], asked))
            return true;
    return false;
}

/* A script may be of that class, or add one. A package's script is of none of the project's. */
static bool may_supply(const struct view *view, struct unity_place place,
                       const struct unity_fetch *fetch)
{
    struct str asked = fetch->type;
    struct str type = type_of(view, place);
    const struct file *script = unity_script_file(view, place.file, place.object);
    struct unity_lineage lineage;

    if (answers_to(type, asked))
        return true;
    if (!script)
        return !type.len && fetch->sort != SORT_NATIVE_COMPONENT && fetch->sort != SORT_SCRIPT;
    unity_trace_script(view, script, &lineage);
    for (size_t i = 0; i < lineage.count; i++)
        if (str_eq(lineage.parts[i].type->name, asked) ||
            adds(lineage.parts[i].type->script, asked))
            return true;
    return !lineage.reaches_engine && fetch->sort != SORT_NATIVE_COMPONENT;
}

static bool any_may_supply(struct check *c, const struct component *first,
                           const struct unity_fetch *fetch)
{
    for (const struct component *other = first; other; other = other->next)
        if (c->steps++ > MOST_STEPS || answers_to(str_from(other->place.object->type), fetch->type))
            return true;
    for (const struct component *other = first; other; other = other->next)
        if (is_script(other->place.object) && may_supply(c->view, other->place, fetch))
            return true;
    return false;
}

/* The component may be on any object of the instance, so it counts for the nested prefabs too. */
static void add_to_prefab(struct check *c, const struct file *prefab, struct unity_place added,
                          unsigned depth)
{
    const struct unity_document *document = unity_document_of(c->view, prefab);

    if (!document || depth > DEEPEST_PREFAB || c->steps++ > MOST_STEPS)
        return;
    void **first = index_place(&c->arena, &c->added_by_instances, hash_pointer(prefab), NULL, NULL);
    if (*first && ((const struct component *)*first)->place.object == added.object)
        return;
    prepend(&c->arena, first, added);
    for (size_t i = 0; i < document->instances.count; i++)
        add_to_prefab(
            c, unity_script_file(c->view, prefab, &document->objects[document->instances.items[i]]),
            added, depth + 1);
}

static void list_additions_of(struct check *c, const struct file *file)
{
    const struct unity_script *script = unity_script_of(c->view, file);
    const struct unity_document *document = unity_document_of(c->view, file);

    for (uint32_t i = 0; script && !c->view->graph->slice && i < script->assigned_count; i++)
        index_add(&c->arena, &c->added_by_code, script->assigned[i]);
    for (uint32_t i = 0; document && document->instances.count && i < document->object_count; i++) {
        const struct unity_object *object = &document->objects[i];
        const struct unity_object *owner =
            is_component(object) ? unity_object(document, object->owner) : NULL;
        const struct unity_object *instance =
            owner && owner->owner ? unity_object(document, owner->owner) : NULL;

        if (instance)
            add_to_prefab(c, unity_script_file(c->view, file, instance),
                          (struct unity_place){file, document, object}, 0);
    }
}

static bool may_be_added(struct check *c, const struct file *file, const struct unity_fetch *fetch)
{
    const struct graph *graph = c->view->graph;

    for (size_t i = 0; !c->has_additions && i < graph->files.count; i++)
        list_additions_of(c, graph->files.items[i]);
    c->has_additions = true;
    unity_note_wanted(c->view, unity_addition_hash(fetch->type));
    return index_has(&c->added_by_code, unity_addition_hash(fetch->type)) ||
           any_may_supply(c, index_get(&c->added_by_instances, hash_pointer(file), NULL, NULL),
                          fetch);
}

/* The type of the component that answered to `asked` in the base; empty if none did. */
static struct str find_removed(struct check *c, struct unity_place user, struct str asked)
{
    const struct graph *base = c->view->graph->base;
    struct unity_place then = base ? unity_place_in_base(c->view, user) : (struct unity_place){0};

    if (!then.document || then.document == user.document)
        return STR("");
    for (uint32_t i = 0; i < then.document->object_count && c->steps++ < MOST_STEPS; i++) {
        then.object = &then.document->objects[i];
        if (then.object->owner != user.object->owner ||
            unity_object(user.document, then.object->id))
            continue;
        struct str type = type_of(base->views[c->view->part], then);
        if (answers_to(type, asked))
            return type;
    }
    return STR("");
}

static void report(const struct view *view, struct unity_place user,
                   const struct unity_fetch *fetch, struct str removed)
{
    struct str class = unity_script_name(view, user.file, user.object);
    struct finding finding = {
        .rule = RULE_EMPTY_REFERENCE,
        .path = user.file->entry->path,
        .span = unity_object_span(user.object),
        .target = str_copy(view->arena, removed.len ? removed : fetch->type),
        .cause = str_format(view->arena, "%.*s %.*s", STR_ARG(class), STR_ARG(fetch->type)),
        .label = unity_label_in(view->arena, user.document, user.object, class, NULL),
        .help = STR("add the component to the object, or let the script do without it"),
    };

    finding.message = str_format(
        view->arena,
        removed.len ? "this change removes the object's %.*s, which '%.*s' needs"
                    : "the object has no %.*s, but '%.*s' fetches one and uses it without a test "
                      "for null",
        STR_ARG(finding.target), STR_ARG(class));
    finding_relate(view->arena, &finding, fetch->place);
    view_report(view, &finding);
}

/* Whether the change under --since attaches the script to the object, or writes the fetch. */
static bool is_new(const struct view *view, struct unity_place user,
                   const struct unity_fetch *fetch)
{
    if (!view->graph->base)
        return false;
    const struct unity_type *before = unity_type_in_base(view, fetch->owner.type);
    return !before || !unity_fetches(before->script, fetch->type) ||
           !unity_place_in_base(view, user).object;
}

static void note_suspect(const struct view *view, struct unity_place user,
                         const struct unity_fetch *fetch, bool is_needed)
{
    struct evidence *evidence = view->cache;
    uint64_t hash = str_hash(fetch->type, fetch->grade * 2U + is_needed);

    hash = str_hash(unity_script_name(view, user.file, user.object), hash);
    evidence->suspects += str_hash(user.file->entry->path, hash + (uint64_t)user.object->id);
}

static void judge(struct check *c, struct unity_place user, struct unity_fetch *fetch)
{
    const struct view *view = c->view;
    struct str removed = find_removed(c, user, fetch->type);
    struct unity_lineage lineage;
    /* An interface or a package's class may have heirs that we do not know of. */
    bool is_known = fetch->sort != SORT_UNKNOWN && fetch->sort != SORT_OTHER_OBJECT;

    if (!view->graph->slice && !removed.len && !(unity_is_in_game(view, user.file) && is_known))
        return;
    if (!fetch->is_graded) {
        unity_trace_script(view, unity_script_file(view, user.file, user.object), &lineage);
        unity_grade_fetch(view, &lineage, fetch);
    }
    if (fetch->grade == USE_NONE)
        return;
    bool is_needed = fetch->grade >= USE_DEREFERENCED && !may_be_added(c, user.file, fetch);

    if (view->graph->slice)
        note_suspect(view, user, fetch, is_needed);
    else if (removed.len ||
             (is_needed && (fetch->grade >= USE_ALWAYS || is_new(view, user, fetch))))
        report(view, user, fetch, removed);
}

static unity_fetch_list *fetches_of(struct check *c, const struct file *script)
{
    void **place = index_place(&c->arena, &c->fetches, hash_pointer(script), NULL, NULL);
    struct unity_lineage lineage;

    if (!*place) {
        unity_trace_script(c->view, script, &lineage);
        unity_fetch_list fetches = unity_list_fetches(c->view, &c->arena, &lineage);
        *place = arena_copy(&c->arena, &fetches, 1, sizeof fetches);
    }
    return *place;
}

/* Null unless the object has such a script. The rest of an instance's components are elsewhere. */
static unity_fetch_list *fetches_at(struct check *c, struct unity_place place)
{
    const struct file *script = place.object->source && place.object->owner
                                    ? unity_script_file(c->view, place.file, place.object)
                                    : NULL;
    unity_fetch_list *fetches = script ? fetches_of(c, script) : NULL;
    const struct unity_object *owner =
        fetches && fetches->count ? unity_object(place.document, place.object->owner) : NULL;

    return unity_is_game_object(owner) ? fetches : NULL;
}

static void check_document(struct check *c, struct arena *scratch, struct unity_place place)
{
    const struct unity_document *document = place.document;
    LIST(const struct unity_object *) users = {0};
    struct index owners = {0};
    struct index components = {0};

    for (uint32_t i = 0; i < document->object_count; i++) {
        place.object = &document->objects[i];
        if (fetches_at(c, place)) {
            LIST_ADD(scratch, &users, place.object);
            index_add(scratch, &owners, unity_id_hash(place.object->owner));
        }
    }
    for (uint32_t i = 0; users.count && i < document->object_count; i++) {
        uint64_t owner = unity_id_hash(document->objects[i].owner);

        place.object = &document->objects[i];
        if (index_has(&owners, owner) && is_component(place.object))
            prepend(scratch, index_place(scratch, &components, owner, NULL, NULL), place);
    }
    for (size_t i = 0; i < users.count; i++) {
        place.object = users.items[i];
        unity_fetch_list *fetches = fetches_at(c, place);
        const struct component *first =
            index_get(&components, unity_id_hash(place.object->owner), NULL, NULL);

        for (size_t k = 0; k < fetches->count; k++)
            if (!any_may_supply(c, first, &fetches->items[k]))
                judge(c, place, &fetches->items[k]);
    }
}

void unity_check_missing_components(const struct view *view)
{
    const struct graph *graph = view->graph;
    struct check c = {view};
    struct arena scratch = {0};

    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];
        const struct unity_document *document = unity_document_of(view, file);

        if (document &&
            (graph->slice || unity_is_in_game(view, file) || unity_is_changed(view, file)))
            check_document(&c, &scratch, (struct unity_place){file, document});
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    arena_free(&c.arena);
}
