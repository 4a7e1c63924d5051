/*
 * An event's call that a scene adds to an instance of a prefab, and whose target is gone.
 *
 * An instance keeps the overrides of calls that were removed or switched off, and the scanner
 * keeps too little to tell. Few instances have a null target, so those are read again.
 */
#include <inttypes.h>

#include "engines/unity/calls.h"
#include "engines/unity/empty_fields.h"
#include "engines/unity/object_text.h"

#define LIST_OF_CALLS ".m_PersistentCalls.m_Calls.Array."

/* The text of each override's value, by its object's id and its path. */
static struct map index_overrides(struct arena *arena, struct str instance)
{
    struct map overrides = {0};
    struct str path = {0};
    int64_t id = 0;

    while (instance.len) {
        struct str line = str_trim(str_split(&instance, '\n'));

        if (str_take_prefix(&line, STR("- target: {fileID: "))) {
            str_to_int(str_split(&line, ','), &id);
        } else if (str_take_prefix(&line, STR("propertyPath: "))) {
            path = unity_scalar(arena, line);
        } else if (str_take_prefix(&line, STR("value: ")) &&
                   str_contains(path, STR(LIST_OF_CALLS))) {
            *map_place(arena, &overrides,
                       str_format(arena, "%" PRId64 " %.*s", id, STR_ARG(path))) =
                arena_copy(arena, &line, 1, sizeof line);
        }
    }
    return overrides;
}

/* The name of the method, if the overrides themselves show that the call is in its list and on. */
static struct str live_method(struct arena *arena, const struct map *overrides,
                              const struct unity_value *target)
{
    struct str key = str_format(arena, "%" PRId64 " %s", target->overridden, target->field);
    struct str call = str_slice(key, 0, key.len - UNITY_CALL_TARGET.len);
    size_t bracket = str_find_last(call, '[');
    struct str list = str_slice(call, 0, bracket);
    int64_t place;
    int64_t length;

    if (!str_take_suffix(&list, STR("data")) || !str_to_int(str_skip(call, bracket + 1), &place))
        return STR("");
    const struct str *size = map_get(overrides, str_concat(arena, list, STR("size")));
    const struct str *state = map_get(overrides, str_concat(arena, call, STR("].m_CallState")));
    const struct str *method = map_get(overrides, str_concat(arena, call, STR("].m_MethodName")));
    bool is_on = state && !str_is(*state, "0");

    return method && is_on && size && str_to_int(*size, &length) && place < length ? *method
                                                                                   : STR("");
}

/* What the change in hand has cleared is reported as that, by cleared.c. */
static bool is_null_target(const struct view *view, struct unity_place place,
                           const struct unity_value *value)
{
    struct str path = str_from(value->field);

    if (value->is_set || !value->overridden || !str_ends(path, UNITY_CALL_TARGET))
        return false;
    const struct unity_value *former =
        view->graph->base ? unity_value_of(unity_place_in_base(view, place), path) : NULL;
    return !(former && former->is_set) &&
           !unity_is_left_over_event(view, place.file, place.object, value->overridden, path);
}

static void report(const struct view *view, struct unity_place place,
                   const struct unity_value *value, struct str method)
{
    struct str path = str_from(value->field);
    struct str event = str_copy(view->arena, str_split(&path, '.'));

    view_report(view, &(struct finding){
                          .rule = RULE_EMPTY_REFERENCE,
                          .path = place.file->entry->path,
                          .span = unity_value_span(value),
                          .target = str_copy(view->arena, method),
                          .label = unity_label_in(view->arena, place.document, place.object,
                                                  STR(""), event.ptr),
                          .message = str_format(view->arena, UNITY_NO_TARGET, STR_ARG(method)),
                          .help = STR(UNITY_SET_TARGET),
                      });
}

static void check_instance(struct object_reader *reader, struct unity_place place)
{
    struct arena scratch = {0};
    struct map overrides = {0};
    bool is_read = false;

    for (const struct unity_value *value = NULL; (value = unity_next_value(place, value));) {
        if (!is_null_target(reader->view, place, value))
            continue;
        if (!is_read)
            overrides =
                index_overrides(&scratch, unity_object_text(&scratch, reader, place.object));
        is_read = true;
        struct str method = live_method(&scratch, &overrides, value);
        if (method.len)
            report(reader->view, place, value, method);
    }
    arena_free(&scratch);
}

static void check_scene(const struct view *view, const struct file *file)
{
    const struct unity_document *document = unity_document_of(view, file);
    struct object_reader reader = {view, file};

    for (size_t i = 0; document && i < document->instances.count; i++) {
        const struct unity_object *instance = &document->objects[document->instances.items[i]];

        if (!instance->removes_objects)
            check_instance(&reader, (struct unity_place){file, document, instance});
    }
    content_close(&reader.content);
}

void unity_check_overridden_calls(const struct view *view)
{
    for (size_t i = 0; i < view->graph->files.count; i++)
        if (view->graph->files.items[i]->kind == KIND_SCENE)
            check_scene(view, view->graph->files.items[i]);
}
