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

bool unity_keeps_value(const struct scan_token *token, int64_t class_id, struct unity_field field)
{
    if (class_id == CLASS_PREFAB_INSTANCE)
        return !field.meaning &&
               (!str_contains(field.name, STR(".")) || str_ends(field.name, UNITY_CALL_TARGET));
    if (class_id == CLASS_MONO_BEHAVIOUR)
        return scan_is_own_field(token);
    return !token->id && field.site->tag == UNITY_HARD;
}

bool unity_names_class_below(const struct scanner *scanner, const struct scan_token *token)
{
    struct str below = str_skip(scanner->window, (size_t)(token->offset - scanner->window_offset));
    size_t at = str_find(str_slice(below, 0, SCAN_MARGIN / 4), 0, STR("m_EditorClassIdentifier:"));

    below = str_skip(below, at);
    str_split(&below, ':');
    return str_trim(str_split(&below, '\n')).len;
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
