/* Under --since: the pointers of the engine's own components and of events that a change clears. */
#include "engines/unity/empty_fields.h"

/* A place with no object yet. */
static struct unity_place document_in_base(const struct view *view, const struct file *file)
{
    const struct graph *graph = view->graph;
    const struct file *former = graph_former_file(graph, file);

    return (struct unity_place){former, unity_document_of(view, former)};
}

bool unity_is_changed(const struct view *view, const struct file *file)
{
    return view->graph->base &&
           view_facts(view, file) !=
               view_facts(view, graph_file_at(view->graph->base, file->entry->path));
}

struct unity_place unity_place_in_base(const struct view *view, struct unity_place place)
{
    struct unity_place then = document_in_base(view, place.file);

    then.object = then.document ? unity_object(then.document, place.object->id) : NULL;
    return then;
}

/* The index of the object's first value, or of the first one after it. */
static uint32_t first_value(const struct unity_document *document, uint32_t object)
{
    uint32_t low = 0;

    for (uint32_t high = document->value_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;

        if (document->values[middle].object < object)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const struct unity_value *unity_next_value(struct unity_place place, const struct unity_value *last)
{
    const struct unity_document *document = place.document;

    if (!place.object)
        return NULL;
    uint32_t object = (uint32_t)(place.object - document->objects);
    size_t i = last ? (size_t)(last - document->values) + 1 : first_value(document, object);
    return i < document->value_count && document->values[i].object == object ? &document->values[i]
                                                                             : NULL;
}

const struct unity_value *unity_value_of(struct unity_place place, struct str field)
{
    const struct unity_value *found = NULL;

    for (const struct unity_value *value = NULL; (value = unity_next_value(place, value));)
        if (str_is(field, value->field) && (!found || value->is_set))
            found = value;
    return found;
}

/* The links of a document's assets, by the object that has each and by its field. */
static uint64_t field_hash(uint32_t object, const char *field)
{
    return str_hash(str_from(field), object);
}

static void index_links(struct arena *arena, struct index *links, const struct file *file)
{
    for (const struct link *link = file->links; link; link = next_link(link)) {
        const struct unity_use *use = link->reference ? unity_use_of(link->reference) : NULL;

        if (use && link->to)
            *index_place(arena, links, field_hash(use->object, use->field), NULL, NULL) =
                (void *)link;
    }
}

static void report(const struct view *view, struct unity_place place,
                   const struct unity_value *value, const struct link *former)
{
    const char *noun = unity_noun(former->reference);
    struct str name = str_copy(view->arena, former->to->entry->name);

    view_report(
        view, &(struct finding){
                  .rule = RULE_EMPTY_REFERENCE,
                  .path = place.file->entry->path,
                  .span = unity_value_span(value),
                  .target = str_copy(view->arena, str_from(value->field)),
                  .cause = name,
                  .label = unity_label_in(view->arena, place.document, place.object, STR(""),
                                          value->field),
                  .message = str_format(view->arena, "this change clears the %s, which was '%s'",
                                        noun, name.ptr),
                  .help = str_format(view->arena,
                                     "unless that is meant, set the %s again in the editor", noun),
              });
}

/* An instance keeps the overrides of calls that it no longer has, so only a fresh loss counts. */
static void check_call_target(const struct view *view, struct unity_place place,
                              struct unity_place then, const struct unity_value *value)
{
    struct str path = str_from(value->field);
    const struct unity_value *former = unity_value_of(then, path);

    if (!former || !former->is_set || unity_value_of(place, path)->is_set)
        return;
    struct str event = str_copy(view->arena, str_split(&path, '.'));
    view_report(
        view,
        &(struct finding){
            .rule = RULE_EMPTY_REFERENCE,
            .path = place.file->entry->path,
            .span = unity_value_span(value),
            .target = event,
            .cause = place.file->entry->path,
            .label = unity_label_in(view->arena, place.document, place.object, STR(""), event.ptr),
            .message =
                STR("this change clears the target of an event's call, so the call does nothing"),
            .help = STR("drag the object onto the call in the event's inspector, or "
                        "remove the call"),
        });
}

static void check_document(const struct view *view, struct arena *scratch, struct unity_place place,
                           struct unity_place then)
{
    const struct unity_document *document = place.document;
    struct index former_links = {0};
    bool is_indexed = false;

    for (uint32_t i = 0; i < document->value_count; i++) {
        const struct unity_value *value = &document->values[i];

        place.object = &document->objects[value->object];
        then.object = unity_object(then.document, place.object->id);
        if (!value->is_set && str_ends(str_from(value->field), UNITY_CALL_TARGET))
            check_call_target(view, place, then, value);
        if (place.object->source || !then.object || unity_value_of(then, str_from(value->field)))
            continue;
        if (!is_indexed)
            index_links(scratch, &former_links, then.file);
        is_indexed = true;
        const struct link *former = index_get(
            &former_links,
            field_hash((uint32_t)(then.object - then.document->objects), value->field), NULL, NULL);
        if (former)
            report(view, place, value, former);
    }
}

void unity_check_cleared(const struct view *view)
{
    const struct graph *graph = view->graph;
    struct arena scratch = {0};

    for (size_t i = 0; graph->base && i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];
        const struct unity_document *document = unity_document_of(view, file);

        if (!document)
            continue;
        struct unity_place then = document_in_base(view, file);
        if (!then.document || then.document == document)
            continue;
        check_document(view, &scratch, (struct unity_place){file, document}, then);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
}
