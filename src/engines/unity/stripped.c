/*
 * A pointer to an object inside an instance, which the instance's prefab or model no longer has.
 * The editor mends the prefab's own pointers when an object is deleted there, and nobody else's.
 */
#include <inttypes.h>

#include "engines/unity/holdings.h"
#include "engines/unity/script.h"

/* A file keeps the overrides of an object that is gone, and the fields that a class has lost. */
static bool is_left_over(struct holdings *h, const struct file *file,
                         const struct unity_object *holder, const struct unity_inward *inward)
{
    const struct view *view = h->view;
    const struct file *script = unity_script_file(view, file, holder);
    struct str path = str_from(inward->field);
    struct unity_lineage lineage;
    bool has_object;

    if (inward->overridden && holder->source) {
        const struct link *source = &file_reading(file, view->part)->links[holder->source - 1];

        if (!script || holder->removes_objects ||
            !unity_may_hold(h, source->symbol, inward->overridden))
            return true;
        script = unity_script_by_id(view, script, inward->overridden, &has_object);
    } else if (!inward->is_own_field || inward->is_attachment) {
        return false;
    }
    unity_trace_script(view, script, &lineage);
    return lineage.reaches_engine && !unity_find_field(&lineage, str_split(&path, '.'), NULL);
}

static bool is_lost(struct holdings *h, const struct link *source,
                    const struct unity_object *stripped, struct model_loss *loss)
{
    if (source->to->kind != KIND_MODEL)
        return !unity_may_hold(h, source->symbol, loss->object.id);
    return str_among(str_from(stripped->type), "GameObject Transform") &&
           unity_find_model_loss(h, source->symbol, loss);
}

static void report(const struct view *view, const struct link *source,
                   const struct unity_inward *inward, struct str lost_name)
{
    const struct unity_document *document = unity_document_of(view, source->from);
    const struct unity_object *holder = &document->objects[inward->object];
    const struct entry *prefab = source->to->entry;
    struct str type = str_from(document->objects[inward->stripped].type);
    struct str lost = lost_name.len ? str_format(view->arena, "the node '%.*s'", STR_ARG(lost_name))
                      : str_is(type, "MonoBehaviour")
                          ? STR("a component")
                          : str_format(view->arena, "%s %s", article_for(type.ptr), type.ptr);
    struct finding finding = {
        .rule = RULE_UNDEFINED_ID,
        .severity = SEVERITY_WARNING,
        .path = source->from->entry->path,
        .span = inward->span,
        .target = str_format(view->arena, "%" PRId64, inward->id),
        .cause = prefab->path,
        .label = unity_label_in(view->arena, document, holder,
                                unity_script_name(view, source->from, holder), inward->field),
        .message = str_format(view->arena, "this %s %s that '%s' no longer has",
                              inward->is_attachment ? "is attached to" : "points at", lost.ptr,
                              prefab->name.ptr),
        .help = inward->is_attachment
                    ? STR("it was removed or replaced there: restore it, or open this file in the "
                          "editor and attach this to another object")
                    : STR("it was removed or replaced there: restore it, or set the field again "
                          "in the editor"),
    };

    finding_relate(view->arena, &finding,
                   (struct related){prefab->path, WHOLE_FILE, STR("where it should be")});
    view_report(view, &finding);
}

void unity_check_stripped(struct holdings *h, const struct file *file)
{
    const struct unity_document *document = unity_document_of(h->view, file);

    for (size_t i = 0; document && i < document->inwards.count; i++) {
        const struct unity_inward *inward = &document->inwards.items[i];
        const struct unity_object *stripped = &document->objects[inward->stripped];
        const struct unity_object *instance = unity_object(document, stripped->owner);
        const struct link *source = &file_reading(file, h->view->part)->links[instance->source - 1];
        struct model_loss loss = {{inward->id, MODEL_NODE}};

        if (source->to && source->symbol && is_lost(h, source, stripped, &loss) &&
            !is_left_over(h, file, &document->objects[inward->object], inward))
            report(h->view, source, inward, loss.object.name);
    }
}
