/*
 * A script's field that points at nothing, although the code counts on it.
 *
 * Most empty fields are meant to be. So a full check reports one only if it is sure to throw, or if
 * the code uses it and nothing in the whole game sets it. Less proof will do for a field that an
 * override empties, or that the change under --since has cleared.
 */
#include "engines/unity/empty_fields.h"

#include "engines/unity/evidence.h"

struct check {
    const struct view *view;
    struct arena arena;
    struct index scripts; /* struct unity_script_fields, by the script's file */
    LIST(struct unity_script_fields *) asked;
    LIST(struct unity_empty) empties;
    struct index set_fields;  /* those that some object sets */
    struct map set_overrides; /* by the name of the field */
    bool is_in_unreached;     /* the file in hand */
    size_t steps;
};

static struct unity_script_fields *fields_of(struct check *c, const struct file *file)
{
    void **place = index_place(&c->arena, &c->scripts, hash_pointer(file), NULL, NULL);
    struct unity_lineage lineage;

    if (*place)
        return *place;
    struct unity_script_fields *script = *place = ARENA_NEW(&c->arena, struct unity_script_fields);
    script->file = file;
    unity_trace_script(c->view, file, &lineage);
    unity_list_pointer_fields(&c->arena, &lineage, script);
    return script;
}

static struct unity_script_field *field_named(const struct unity_script_fields *script,
                                              const char *name)
{
    for (size_t i = 0; i < script->fields.count; i++)
        if (strcmp(script->fields.items[i].member->name, name) == 0)
            return &script->fields.items[i];
    return NULL;
}

/* The editor takes a value under a former name too. Those names follow the field in its class. */
static const struct unity_value *value_for(struct unity_place place,
                                           const struct unity_script_field *field)
{
    const struct unity_type *owner = field->owner.type;
    const struct unity_value *value = unity_value_of(place, str_from(field->member->name));

    for (size_t i = (size_t)(field->member - owner->members) + 1;
         !value && i < owner->member_count && owner->members[i].kind == UNITY_FORMER_FIELD; i++)
        value = unity_value_of(place, str_from(owner->members[i].name));
    return value;
}

/*
 * `is_fresh` for an override or a list's item, which has no value in the base unless it was empty.
 */
static bool is_cleared(const struct view *view, struct unity_place place,
                       const struct unity_script_field *field, bool is_fresh)
{
    if (!view->graph->base)
        return false;
    struct unity_place then = unity_place_in_base(view, place);
    const struct unity_value *former = value_for(then, field);

    return former ? former->is_set : then.object && is_fresh;
}

static void add_empty(struct check *c, struct unity_script_fields *script,
                      struct unity_script_field *field, struct unity_empty empty)
{
    bool is_override = empty.value && empty.value->overridden;
    /* A pointer of the wrong type counts as set in the base, though it may have been as wrong
     * there. */
    bool is_cleared_now = !empty.unfit.len && is_cleared(c->view, empty.place, field,
                                                         field->use.is_list || is_override);

    if (c->is_in_unreached && !is_cleared_now)
        return;
    if (!script->is_asked)
        LIST_ADD(&c->arena, &c->asked, script);
    if (!field->is_asked)
        unity_note_empty_field(c->view, field->member);
    script->is_asked = field->is_asked = true;
    empty.script = script;
    empty.field = field;
    /* An override is made when a field is set, so an empty one has mostly lost its object. */
    empty.is_cleared = is_cleared_now || is_override || empty.stale || empty.unfit.len;
    LIST_ADD(&c->arena, &c->empties, empty);
}

/*
 * A name without the marks of a style: "m_MaxSpeed", "_maxSpeed" and "<MaxSpeed>k__BackingField".
 */
static struct str bare_name(const char *written)
{
    struct str name = unity_field_name_in_code(written);

    if (!str_take_prefix(&name, STR("m_")))
        str_take_prefix(&name, STR("_"));
    return name;
}

/* A rename by the change in hand has a finding of its own, at the field. */
static const struct unity_value *find_stale_value(const struct view *view, struct unity_place place,
                                                  const struct unity_script_fields *script,
                                                  const struct unity_script_field *field)
{
    struct unity_lineage lineage;

    for (const struct unity_value *value = NULL; (value = unity_next_value(place, value));) {
        if (!value->is_set ||
            !str_eq_nocase(bare_name(value->field), bare_name(field->member->name)))
            continue;
        const struct unity_type *before =
            view->graph->base ? unity_type_in_base(view, field->owner.type) : NULL;
        unity_trace_script(view, script->file, &lineage);
        if (!unity_find_field(&lineage, str_from(value->field), NULL) &&
            !(before && unity_type_member(before, UNITY_FIELD, str_from(value->field))))
            return value;
    }
    return NULL;
}

static void find_in_component(struct check *c, struct unity_place place, const struct file *file)
{
    struct unity_script_fields *script = fields_of(c, file);

    for (size_t i = 0; i < script->fields.count && c->steps++ < MOST_INSTANCE_STEPS; i++) {
        struct unity_script_field *field = &script->fields.items[i];
        const struct unity_value *value = value_for(place, field);

        if (field->use.is_list) {
            if (value)
                add_empty(c, script, field, (struct unity_empty){place, value});
            continue;
        }
        const struct unity_value *stale =
            value ? NULL : find_stale_value(c->view, place, script, field);
        struct str unfit =
            value && value->is_set ? unity_unfit_type(c->view, place, value, field) : STR("");

        /* Where an object has no value for a field, only the field's type shows that it is a
         * pointer. */
        bool is_set = value && value->is_set && !unfit.len;
        if (is_set && !c->is_in_unreached)
            index_add(&c->arena, &c->set_fields, hash_pointer(field->member));
        if (is_set)
            continue;
        if (value || stale || unity_sort_of_field(c->view, field) != SORT_UNKNOWN)
            add_empty(c, script, field,
                      (struct unity_empty){place, value, .stale = stale, .unfit = unfit});
    }
}

static void find_in_override(struct check *c, struct unity_place place,
                             const struct unity_value *value)
{
    const struct file *prefab = unity_script_file(c->view, place.file, place.object);
    bool has_object;
    const struct file *file = unity_script_by_id(c->view, prefab, value->overridden, &has_object);

    if (!file || place.object->removes_objects)
        return;
    struct unity_script_fields *script = fields_of(c, file);
    struct unity_script_field *field = field_named(script, value->field);
    if (field)
        add_empty(c, script, field, (struct unity_empty){place, value});
}

/* A field, or an item of a list, that points into another file at an object of the wrong type. */
static void find_in_link(struct check *c, const struct unity_document *document,
                         const struct link *link)
{
    const struct unity_use *use = unity_use_of(link->reference);

    if (link->state != LINK_FOUND || !link->to || !use || !use->path || use->overridden)
        return;
    struct unity_place place = {link->from, document, &document->objects[use->object]};
    const struct file *file = unity_script_file(c->view, place.file, place.object);
    struct unity_script_fields *script = file ? fields_of(c, file) : NULL;
    struct unity_script_field *field = script ? field_named(script, use->path) : NULL;
    struct str unfit = field ? unity_unfit_asset_type(c->view, link, field) : STR("");

    if (!unfit.len)
        return;
    struct unity_value value = {use->path, .offset = link->reference->span.start, .is_set = true};
    add_empty(c, script, field,
              (struct unity_empty){place, arena_copy(&c->arena, &value, 1, sizeof value),
                                   .unfit = unfit});
}

static void find_in_document(struct check *c, const struct file *file,
                             const struct unity_document *document)
{
    const struct link *links = file_reading(file, c->view->part)->links;

    for (uint32_t i = 0; i < document->object_count; i++) {
        struct unity_place place = {file, document, &document->objects[i]};
        const struct link *source = place.object->source ? &links[place.object->source - 1] : NULL;

        if (source && source->to && source->state == LINK_FOUND &&
            source->site == &unity_script_site)
            find_in_component(c, place, source->to);
    }
    for (const struct link *link = file->links; link && document->object_count;
         link = next_link(link))
        if (link->site == &unity_soft_site)
            find_in_link(c, document, link);
    for (uint32_t i = 0; i < document->value_count; i++) {
        const struct unity_value *value = &document->values[i];

        if (value->overridden && value->is_set && !c->is_in_unreached)
            map_add(&c->arena, &c->set_overrides, str_from(value->field));
        else if (value->overridden && !value->is_set && !strchr(value->field, '.'))
            find_in_override(
                c, (struct unity_place){file, document, &document->objects[value->object]}, value);
    }
}

/* Any code may fill in a public field. It is enough that some code assigns one of that name. */
static void excuse_assigned(struct check *c)
{
    const struct graph *graph = c->view->graph;
    struct index assigned = {0};
    struct index wanted = {0};

    for (size_t i = 0; i < c->empties.count; i++) {
        const struct unity_member *member = c->empties.items[i].field->member;

        if (member->is_exposed)
            index_add(&c->arena, &wanted, unity_name_hash(unity_field_name_in_code(member->name)));
    }
    for (size_t i = 0; wanted.count && i < graph->files.count; i++) {
        const struct unity_script *script = unity_script_of(c->view, graph->files.items[i]);

        for (uint32_t k = 0; script && k < script->assigned_count; k++)
            if (index_has(&wanted, script->assigned[k]))
                index_add(&c->arena, &assigned, script->assigned[k]);
    }
    for (size_t i = 0; i < c->asked.count; i++) {
        struct unity_script_fields *script = c->asked.items[i];

        script->is_asked = false;
        for (size_t k = 0; k < script->fields.count; k++) {
            struct unity_script_field *field = &script->fields.items[k];

            field->is_asked &=
                !field->member->is_exposed ||
                !index_has(&assigned,
                           unity_name_hash(unity_field_name_in_code(field->member->name)));
            script->is_asked |= field->is_asked;
        }
    }
}

/* Whoever adds a field tends to set it on one object, and to forget the others. */
static bool is_new(const struct view *view, const struct unity_script_field *field)
{
    const struct unity_type *before =
        view->graph->base ? unity_type_in_base(view, field->owner.type) : NULL;

    return before && !unity_type_member(before, UNITY_FIELD, str_from(field->member->name));
}

static bool is_worth_warning(const struct check *c, const struct unity_empty *empty,
                             bool was_cleared)
{
    const struct unity_script_field *field = empty->field;
    enum use_grade grade = field->use.grade;

    if (!field->is_asked || grade == USE_OPTIONAL)
        return false;
    if (was_cleared)
        return grade > USE_NONE ||
               (field->member->is_exposed && (!field->use.is_list || empty->unfit.len));
    /* One class often serves objects of several sorts, and each sort leaves other fields empty. */
    bool is_set_elsewhere = index_has(&c->set_fields, hash_pointer(field->member)) ||
                            map_get(&c->set_overrides, str_from(field->member->name));
    bool is_set_nowhere = !is_set_elsewhere || c->view->graph->slice;
    /* A new field that nothing sets is the mark of a scene that was not saved with the script. */
    if (!empty->value && is_new(c->view, field))
        return grade >= (is_set_nowhere ? USE_PASSED : USE_DEREFERENCED);
    return grade >= (is_set_nowhere ? USE_DEREFERENCED : USE_AT_START);
}

/* An instance in which a prefab's field is still empty when the game runs. */
struct bare_instance {
    struct unity_place place;
    bool is_cleared;
};

struct descent {
    const struct unity_empty *empty;
    LIST(struct bare_instance) bare;
    bool is_filled_somewhere;
};

/*
 * A prefab often leaves a field for its instances to fill in. An override counts by its name alone,
 * since an id may be stale. A prefab without instances is one that code spawns.
 */
static void descend(struct check *c, struct descent *d, struct bare_instance at, unsigned depth)
{
    const struct unity_instances *all = unity_instances_of(c->view);
    const struct unity_instance *instance = unity_first_instance(all, at.place.file);
    bool may_be_filled = all->has_blind_spot && at.place.file->kind & KIND_PREFAB && !at.is_cleared;

    if (!instance && !may_be_filled && is_worth_warning(c, d->empty, at.is_cleared))
        LIST_ADD(&c->arena, &d->bare, at);
    for (; instance && depth < DEEPEST_PREFAB && c->steps++ < MOST_INSTANCE_STEPS;
         instance = instance->next) {
        struct bare_instance next = {instance->place, at.is_cleared};
        const struct unity_value *override = value_for(next.place, d->empty->field);

        d->is_filled_somewhere |= override && override->is_set;
        if (override || next.place.object->removes_objects)
            continue;
        next.is_cleared |= is_cleared(c->view, next.place, d->empty->field, false);
        descend(c, d, next, depth + 1);
    }
}

/* The sum must change with anything that would tell one finding from another. */
static void note_suspects(const struct view *view, const struct descent *d)
{
    struct evidence *evidence = view->cache;
    const struct unity_script_field *field = d->empty->field;
    const struct str traits[] = {d->empty->script->file->entry->path, d->empty->unfit,
                                 d->empty->place.file->entry->path, str_from(field->member->name)};
    uint64_t seed =
        (uint64_t)field->use.grade << 2 | (uint64_t)!d->empty->stale << 1 | d->is_filled_somewhere;

    for (size_t i = 0; i < COUNT_OF(traits); i++)
        seed = str_hash(traits[i], seed);
    for (size_t i = 0; i < d->bare.count; i++) {
        struct unity_place place = d->bare.items[i].place;

        evidence->suspects += str_hash(place.file->entry->path, seed + (uint64_t)place.object->id);
    }
}

static void judge(struct check *c, const struct unity_empty *empty)
{
    struct descent d = {empty};

    if (!is_worth_warning(c, empty, c->view->graph->base || empty->is_cleared))
        return;
    descend(c, &d, (struct bare_instance){empty->place, empty->is_cleared}, 0);
    if (c->view->graph->slice)
        note_suspects(c->view, &d);
    else if (d.bare.count && !d.is_filled_somewhere &&
             is_worth_warning(c, empty, empty->is_cleared))
        unity_report_empty_field(c->view, empty, empty->place, empty->is_cleared);
    else
        for (size_t i = 0; i < d.bare.count && i < MOST_RELATED; i++)
            unity_report_empty_field(c->view, empty, d.bare.items[i].place,
                                     d.bare.items[i].is_cleared);
}

static void grade_script(void *context, struct arena *scratch, size_t index)
{
    const struct check *c = context;
    struct unity_script_fields *script = c->asked.items[index];
    struct unity_lineage lineage;

    if (!script->is_asked)
        return;
    unity_trace_script(c->view, script->file, &lineage);
    unity_grade_fields(c->view, scratch, &lineage, script);
}

void unity_check_empty_fields(const struct view *view)
{
    const struct graph *graph = view->graph;
    struct check c = {view};

    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];
        const struct unity_document *document = unity_document_of(view, file);

        /* Teams work on a scene long before they add it to the build, so what they clear counts. */
        c.is_in_unreached = !graph->slice && !unity_is_in_game(view, file);
        if (document &&
            (!c.is_in_unreached || (file->kind == KIND_SCENE && unity_is_changed(view, file))))
            find_in_document(&c, file, document);
    }
    excuse_assigned(&c);
    view_parallel(view, c.asked.count, grade_script, &c);
    for (size_t i = 0; i < c.empties.count; i++)
        judge(&c, &c.empties.items[i]);
    arena_free(&c.arena);
}
