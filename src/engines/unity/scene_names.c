/*
 * The names of scenes that content gives to code: in a field, in an override of one, or as the
 * argument of an event's call. The editor does not follow these when a scene is renamed.
 */
#include "engines/unity/object_text.h"
#include "engines/unity/script.h"

struct written_name {
    const struct file *file;
    const struct unity_object *holder;
    const char *member;
    struct str text;
    struct span span;
    const struct file *prefab; /* if it is an override */
    bool is_inherited;         /* an instance in a scene has no override, and so no text */
};

struct survey {
    const struct view *view;
    struct arena arena;
    struct index fields; /* a field_list, by the file of a script or a prefab */
    LIST(struct written_name) names;
};

typedef LIST(const char *) field_list;

static const field_list *fields_of(struct survey *s, const struct file *file);

static void list_fields_of_prefab(struct survey *s, const struct file *prefab, field_list *fields)
{
    const struct unity_document *document = unity_document_of(s->view, prefab);
    struct map seen = {0};

    for (uint32_t i = 0; document && i < document->object_count; i++) {
        const struct file *script = unity_script_file(s->view, prefab, &document->objects[i]);
        const field_list *own = script && script->kind == KIND_SCRIPT ? fields_of(s, script) : NULL;

        for (size_t k = 0; own && k < own->count; k++)
            if (map_add(&s->arena, &seen, str_from(own->items[k])))
                LIST_ADD(&s->arena, fields, own->items[k]);
    }
}

/* The fields that name a scene: those of a script's class, or of a prefab's own components. */
static const field_list *fields_of(struct survey *s, const struct file *file)
{
    field_list *fields = index_get(&s->fields, hash_pointer(file), NULL, NULL);
    struct unity_lineage lineage;
    struct unity_member_cursor cursor = {0};

    if (fields)
        return fields;
    fields = ARENA_NEW(&s->arena, field_list);
    *index_place(&s->arena, &s->fields, hash_pointer(file), NULL, NULL) = fields;
    list_fields_of_prefab(s, file, fields);
    unity_trace_script(s->view, file, &lineage);
    for (const struct unity_member *m; (m = unity_next_member(&lineage, &cursor));)
        if (m->kind == UNITY_FIELD && m->names_scene)
            LIST_ADD(&s->arena, fields, m->name);
    return fields;
}

/* `rest` starts after the key's colon. A value that the editor has wrapped is passed over. */
static void add_name(struct survey *s, struct written_name name, struct str object, struct str rest)
{
    struct str line = str_split(&rest, '\n');
    struct str next = str_split(&rest, '\n');
    struct span span = unity_span(object, str_trim(line));

    name.span = span_of(name.holder->offset + span.start, name.holder->offset + span.end);
    name.text = unity_scalar(&s->arena, str_trim(line));
    if (!str_starts(next, STR("    ")) || str_contains(next, STR(":")))
        LIST_ADD(&s->arena, &s->names, name);
}

static void find_in_object(struct survey *s, struct written_name name, struct str object)
{
    struct str key =
        str_format(&s->arena, name.prefab ? "propertyPath: %s" : "\n  %s:", name.member);
    bool is_written = false;

    for (size_t at = 0; (at = str_find(object, at, key)) != NOT_FOUND; at++) {
        struct str rest = str_skip(object, at + key.len);

        if (name.prefab) {
            rest = ends_line(str_at(rest, 0)) ? str_trim_start(rest) : STR("");
            if (!str_take_prefix(&rest, STR("value:")))
                continue;
        }
        is_written = true;
        add_name(s, name, object, rest);
    }
    name.is_inherited = !is_written && name.prefab && name.file->kind == KIND_SCENE &&
                        !name.holder->removes_objects;
    if (name.is_inherited)
        LIST_ADD(&s->arena, &s->names, name);
}

/* The scanner keeps no strings, and few objects have such a field, so those are read again. */
static void find_in_fields(struct survey *s, const struct file *file,
                           const struct unity_document *document)
{
    const struct link *links = file_reading(file, s->view->part)->links;
    struct object_reader reader = {s->view, file};

    for (uint32_t i = 0; i < document->object_count; i++) {
        const struct unity_object *object = &document->objects[i];
        const struct file *source = object->source ? links[object->source - 1].to : NULL;
        const field_list *fields = source ? fields_of(s, source) : NULL;

        if (!fields || !fields->count)
            continue;
        struct str text = unity_object_text(&s->arena, &reader, object);
        for (size_t k = 0; k < fields->count; k++)
            find_in_object(
                s,
                (struct written_name){file, object, fields->items[k],
                                      .prefab = source->kind == KIND_PREFAB ? source : NULL},
                text);
    }
    content_close(&reader.content);
}

static void find_in_calls(struct survey *s, const struct file *file,
                          const struct unity_document *document)
{
    for (const struct link *link = file->links; link; link = next_link(link)) {
        if (!link->symbol || !link->reference || link->reference->key.space != &unity_methods)
            continue;
        const struct unity_member *method = link->symbol->definition->detail;
        const struct unity_call *call = link->reference->detail;

        if (method->names_scene && call->string)
            LIST_ADD(&s->arena, &s->names,
                     (struct written_name){file, &document->objects[call->object], method->name,
                                           str_from(call->string), call->string_span});
    }
}

static void find_in_file(struct survey *s, const struct file *file, bool has_fields)
{
    const struct unity_document *document = unity_document_of(s->view, file);

    if (document)
        find_in_calls(s, file, document);
    if (document && has_fields)
        find_in_fields(s, file, document);
}

static uint64_t hash_field(const struct file *prefab, const char *member)
{
    return str_hash(str_from(member), hash_pointer(prefab));
}

static void judge(const struct view *view, const struct written_name *name)
{
    const struct file *scene;

    if (!name->text.len || unity_can_load_scene(view, name->text, &scene))
        return;
    view_report(
        view,
        &(struct finding){
            .rule = scene ? RULE_NOT_LOADED : RULE_MISSING_ASSET,
            .severity = SEVERITY_WARNING,
            .path = name->file->entry->path,
            .span = name->span,
            .target = str_copy(view->arena, name->text),
            .label = unity_label_in(view->arena, unity_document_of(view, name->file), name->holder,
                                    unity_script_name(view, name->file, name->holder), NULL),
            .message = str_format(view->arena,
                                  scene ? "the scene '%.*s' is in neither the build's scene list "
                                          "nor a bundle, so '%s' cannot load it"
                                        : "no scene is named '%.*s', so '%s' loads nothing",
                                  STR_ARG(name->text), name->member),
            .help = scene ? STR("add the scene to the list in the editor's build settings, and "
                                "tick it")
                          : STR("write the scene's present name in the inspector"),
        });
}

/* A prefab's own value is often a mere example, which all its instances replace. */
static void judge_all(struct survey *s)
{
    struct index overridden = {0};
    struct index inherited = {0};

    for (size_t i = 0; i < s->names.count; i++) {
        const struct written_name *name = &s->names.items[i];

        if (name->prefab)
            index_add(&s->arena, name->is_inherited ? &inherited : &overridden,
                      hash_field(name->prefab, name->member));
    }
    for (size_t i = 0; i < s->names.count; i++) {
        uint64_t field = hash_field(s->names.items[i].file, s->names.items[i].member);

        if (!index_has(&overridden, field) || index_has(&inherited, field))
            judge(s->view, &s->names.items[i]);
    }
}

void unity_check_scene_names(const struct view *view)
{
    const struct graph *graph = view->graph;
    const struct unity_settings *settings = view->settings;
    struct survey s = {view};
    unsigned kinds = 0;

    if (graph->slice || !settings->is_project || !settings->is_whole)
        return;
    for (size_t i = 0; i < graph->files.count; i++) {
        const struct unity_script *script = unity_script_of(view, graph->files.items[i]);

        kinds |= script ? script->scene_carriers : 0;
    }
    for (size_t i = 0; kinds && i < graph->files.count; i++)
        if (graph->files.items[i]->is_reached)
            find_in_file(&s, graph->files.items[i], kinds & 1U << UNITY_FIELD);
    judge_all(&s);
    arena_free(&s.arena);
}

static uint64_t hash_carriers(const struct facts *facts)
{
    uint64_t sum = 0;

    for (size_t i = 0; i < facts->definition_count; i++) {
        const struct unity_type *type = unity_type_at(facts, i);

        for (uint32_t k = 0; type && k < type->member_count; k++)
            sum += type->members[k].names_scene ? str_hash(str_from(type->members[k].name), 0) : 0;
    }
    return sum;
}

uint64_t unity_hash_scene_names(const struct view *view, const struct file *file)
{
    struct survey s = {view};
    uint64_t sum = unity_script_of(view, file) ? hash_carriers(view_facts(view, file)) : 0;

    find_in_file(&s, file, true);
    for (size_t i = 0; i < s.names.count; i++)
        sum += str_hash(s.names.items[i].text,
                        str_hash(str_from(s.names.items[i].member), s.names.items[i].is_inherited));
    arena_free(&s.arena);
    return sum;
}
