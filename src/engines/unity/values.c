/* Which of a document's pointers, null ones included, are kept for the checks of empty fields. */
#include "engines/unity/document.h"

bool unity_starts_own_fields(const struct scan_token *token, int64_t class_id,
                             enum unity_meaning meaning)
{
    switch (class_id) {
    case CLASS_MONO_BEHAVIOUR:
        return meaning == FIELD_OWNER ||
               (meaning == FIELD_SOURCE && !unity_packaged_script_name(token->text).len);
    case CLASS_MESH_RENDERER:
    case CLASS_SKINNED_MESH_RENDERER:
    case CLASS_SPRITE_RENDERER:
    case CLASS_MESH_FILTER:
    case CLASS_ANIMATOR:
        return true;
    default:
        return false;
    }
}

/* The line of an item in one of the object's own lists has no more indentation than their keys. */
static bool is_item_of_own_list(const struct scan_token *token)
{
    return token->is_item && str_is((struct str){token->above.ptr + token->above.len, 5}, "  - {");
}

struct str unity_value_field(const struct scan_token *token, int64_t class_id,
                             struct unity_field field)
{
    struct str rest = field.name;
    bool is_kept = !token->id && field.site->tag == UNITY_HARD;

    if (class_id == CLASS_MONO_BEHAVIOUR)
        is_kept = scan_is_own_field(token) || (!token->id && is_item_of_own_list(token));
    if (class_id != CLASS_PREFAB_INSTANCE)
        return is_kept ? field.name : STR("");
    struct str first = str_split(&rest, '.');
    if (field.meaning)
        return STR("");
    if (!rest.len || str_ends(rest, UNITY_CALL_TARGET))
        return field.name;
    return token->id && str_starts(rest, STR("Array.")) && str_ends(rest, STR("]")) ? first
                                                                                    : STR("");
}

struct script_heading unity_script_heading(const struct scanner *scanner,
                                           const struct scan_token *token)
{
    const struct str key = STR("  m_EditorClassIdentifier:");
    size_t start = (size_t)(token->offset - scanner->window_offset);
    struct str below = str_slice(scanner->window, start, start + SCAN_MARGIN / 2);
    struct script_heading heading = {0};

    str_split(&below, '\n');
    if (!str_starts(below, key))
        str_split(&below, '\n'); /* the object's name */
    if (!str_take_prefix(&below, key))
        return heading;
    heading.class_identifier = str_trim(str_split(&below, '\n'));
    size_t colon = str_find_char(below, 0, ':');
    if (str_starts(below, STR("  ")) && colon != NOT_FOUND)
        heading.first_field = str_slice(below, TOP_INDENT, colon);
    return heading;
}

void unity_report_scriptless(struct reader *r, const struct unity_document *document,
                             const struct unity_object *object)
{
    emit_finding(
        r, &(struct finding){
               .rule = RULE_EMPTY_REFERENCE,
               .span = unity_object_span(object),
               .target = STR("m_Script"),
               .cause = r->path,
               .label = unity_label_in(r->arena, document, object, STR(""), NULL),
               .message = STR("this component names no script, so the object has a missing script"),
               .help = STR("pick its script again in the inspector, or remove the component"),
           });
}
