/* The fileIDs within one document. */
#include <inttypes.h>

#include "base/path.h"
#include "engines/unity/document_reader.h"

static void report_twin(struct document_reader *s, const struct unity_object *twin,
                        const struct unity_object *first)
{
    struct reader *r = s->r;
    struct str id = str_format(r->arena, "%" PRId64, twin->id);

    emit_finding(
        r, &(struct finding){
               .rule = RULE_DUPLICATE_ID,
               .span = unity_object_span(twin),
               .target = id,
               .cause = r->path,
               .label = unity_label_in(r->arena, s->document, twin, STR(""), NULL),
               .message = str_format(r->arena, "two objects in this file have the id %s", id.ptr),
               .help = STR("a merge likely kept both sides: delete one, or redo the merge"),
               .related = &(struct related){r->path, unity_object_span(first), STR("the first")},
               .related_count = 1,
           });
}

static void report_undefined(struct document_reader *s, const struct local *local)
{
    struct reader *r = s->r;
    struct str id = str_format(r->arena, "%" PRId64, local->id);
    bool is_broken = local->is_structural && path_has_extension(r->path, ".unity .prefab");

    emit_finding(
        r, &(struct finding){
               .rule = RULE_UNDEFINED_ID,
               .severity = is_broken ? SEVERITY_ERROR : SEVERITY_WARNING,
               .span = local->span,
               .target = id,
               .cause = r->path,
               .label = unity_label_in(r->arena, s->document, &s->document->objects[local->object],
                                       STR(""), local->field),
               .message = str_format(r->arena, "this file has no object with the id %s", id.ptr),
               .help = is_broken ? STR("a merge likely dropped the object: restore it from an "
                                       "earlier version, or redo the merge")
                                 : STR("set the field again in the editor, and save"),
           });
}

void unity_check_ids(struct document_reader *s)
{
    struct unity_document *document = s->document;
    const struct local *locals = (const void *)s->locals.bytes;

    index_reserve(s->r->keep, &document->by_id, s->object_count);
    for (uint32_t i = 0; i < s->object_count; i++) {
        const struct unity_object *object = &document->objects[i];
        void **place =
            index_place(s->r->keep, &document->by_id, unity_id_hash(object->id), NULL, NULL);

        if (!*place)
            *place = (void *)object;
        else if (s->r->facts.finding_count <= MOST_FINDINGS_IN_A_FILE)
            report_twin(s, object, *place);
    }
    for (size_t i = 0; i < s->locals.len / sizeof *locals; i++)
        if (!unity_object(document, locals[i].id) &&
            s->r->facts.finding_count <= MOST_FINDINGS_IN_A_FILE)
            report_undefined(s, &locals[i]);
}

/*
 * A stripped object that names another prefab than its instance does is the editor's to sort out.
 */
void unity_list_inwards(struct document_reader *s)
{
    struct unity_document *document = s->document;
    const struct local *locals = (const void *)s->locals.bytes;
    const struct outward *outwards = (const void *)s->outwards.bytes;

    for (size_t i = 0; s->calls.stripped_sources.count && i < s->locals.len / sizeof *locals; i++) {
        const struct local *local = &locals[i];
        const struct unity_pointer *source =
            index_get(&s->calls.stripped_sources, unity_id_hash(local->id), NULL, NULL);
        const struct unity_object *stripped = source ? unity_object(document, local->id) : NULL;
        const struct unity_object *instance =
            stripped ? unity_object(document, stripped->owner) : NULL;
        bool is_attachment = local->meaning == FIELD_OWNER || local->meaning == FIELD_ABOVE;

        if (instance && instance->source && (is_attachment || !local->meaning) &&
            str_eq_nocase(source->guid, outwards[instance->source - 1].reference.written))
            LIST_ADD(s->r->keep, &document->inwards,
                     (struct unity_inward){source->id, local->overridden, local->field, local->span,
                                           local->object, (uint32_t)(stripped - document->objects),
                                           local->is_own_field, is_attachment});
    }
}

/* A big game has millions of objects, so only those of open files and of a query are stated. */
static bool is_wanted(const struct reader *r, const struct unity_object *object)
{
    int64_t id;

    return object && (r->is_open || (str_to_int(r->asked_name, &id) && id == object->id) ||
                      (object->name && str_is(r->asked_name, object->name)));
}

void unity_emit_objects(struct document_reader *s)
{
    struct reader *r = s->r;
    const struct local *locals = (const void *)s->locals.bytes;
    const struct outward *outwards = (const void *)s->outwards.bytes;

    for (uint32_t i = 0; i < s->object_count; i++) {
        if (!is_wanted(r, &s->document->objects[i]))
            continue;
        struct definition definition =
            unity_object_definition(r->arena, r->path, &s->document->objects[i]);
        emit_definition(r, &definition);
    }
    for (size_t i = 0; i < s->locals.len / sizeof *locals; i++)
        if (is_wanted(r, unity_object(s->document, locals[i].id)))
            unity_name_object(r, locals[i].id, locals[i].span.start, NULL);
    /* Only the other file knows what its objects are called, so a query takes all of these. */
    for (uint32_t i = 0; i < s->outward_count; i++) {
        if (outwards[i].id_offset && outwards[i].use.id == ID_OF_SCRIPT)
            unity_name_class(r, outwards[i].reference.written, outwards[i].id_offset);
        else if (outwards[i].id_offset && outwards[i].use.id != ID_OF_PREFAB)
            unity_name_object(r, outwards[i].use.id, outwards[i].id_offset, &i);
    }
}
