/* The words for a script's field that is null when the game runs. */
#include "engines/unity/empty_fields.h"

void unity_report_empty_field(const struct view *view, const struct unity_empty *empty,
                              struct unity_place place, bool was_cleared)
{
    const struct unity_script_field *field = empty->field;
    const struct unity_value *value = place.object == empty->place.object ? empty->value : NULL;
    struct str name = unity_field_name_in_code(field->member->name);
    struct str class = unity_script_of(view, empty->script->file)->main->name;
    struct finding finding = {
        .rule = RULE_EMPTY_REFERENCE,
        .path = place.file->entry->path,
        .span = value ? unity_value_span(value) : unity_object_span(place.object),
        .target = str_format(view->arena, "%s.%.*s", class.ptr, STR_ARG(name)),
        .label = unity_label_in(view->arena, place.document, place.object, class, NULL),
        .message = str_format(
            view->arena,
            was_cleared
                ? "this change clears the field '%.*s', and '%s' never tests it for null"
                : "the field '%.*s' is not assigned, but '%s' uses it without a test for null",
            STR_ARG(name), class.ptr),
        .help = STR("drag an object onto the field in the inspector; if it may stay empty, test it "
                    "for null in the code"),
    };

    if (!was_cleared && !empty->value && field->use.grade == USE_PASSED)
        finding.message = str_format(
            view->arena,
            "this change adds the field '%.*s', which '%s' hands on, and no object sets it",
            STR_ARG(name), class.ptr);
    if (empty->value && empty->value->overridden)
        finding.message = str_format(
            view->arena, "an override empties the field '%.*s', and '%s' never tests it for null",
            STR_ARG(name), class.ptr);
    if (field->use.is_list) {
        finding.message =
            str_format(view->arena,
                       "the list '%.*s' has an empty item, but '%s' never tests its items for null",
                       STR_ARG(name), class.ptr);
        finding.help = STR("drag an object onto the item in the inspector, or remove the item");
    }
    if (empty->stale) {
        finding.rule = RULE_STALE_REFERENCE;
        finding.message =
            str_format(view->arena, "the field '%.*s' is empty, since its value is saved as '%s'",
                       STR_ARG(name), empty->stale->field);
        finding.help = unity_former_name_help(view->arena, field->member, empty->stale->field);
    }
    if (empty->unfit.len) {
        finding.rule = RULE_TYPE_MISMATCH;
        finding.severity = SEVERITY_WARNING;
        finding.message = str_format(
            view->arena, "%s '%.*s' is of type %.*s, but points at %s %.*s, so it is null",
            field->use.is_list ? "an item of" : "the field", STR_ARG(name),
            STR_ARG(unity_element_type(field->member->text)), article_for(empty->unfit.ptr),
            STR_ARG(empty->unfit));
        finding.help = STR("drag the object onto the field again in the inspector");
    }
    finding.cause = finding.target;
    finding_relate(
        view->arena, &finding,
        field->user && !empty->stale
            ? (struct related){field->user->entry->path, field->use.span, STR("where it is used")}
            : (struct related){field->owner.file->entry->path, field->member->span,
                               STR("the field")});
    view_report(view, &finding);
}
