/* A field that points at a mesh, clip, material or node which its model no longer has. */
#include <inttypes.h>

#include "engines/unity/evidence.h"
#include "engines/unity/holdings.h"
#include "engines/unity/script.h"

/* A script can call its own field anything, so only the engine's fields tell what they hold. */
static enum model_sort sort_wanted(const struct link *link)
{
    struct str field = str_from(unity_use_of(link->reference)->field);

    if (str_is(field, "m_OverrideClip"))
        return MODEL_CLIP;
    if (link->site->tag != UNITY_HARD)
        return MODEL_OTHER;
    if (str_is(field, "m_Mesh"))
        return MODEL_MESH;
    if (str_is(field, "m_Motion"))
        return MODEL_CLIP;
    return str_is(field, "m_Materials") ? MODEL_MATERIAL : MODEL_OTHER;
}

static bool has_postprocessor(const struct graph *graph)
{
    for (size_t i = 0; i < graph->symbols.count; i++) {
        if (graph->symbols.items[i]->definition->key.space != &unity_classes)
            continue;
        for (const struct symbol *s = graph->symbols.items[i]; s; s = s->next) {
            const struct unity_type *type = s->definition->detail;

            if (unity_type_member(type, UNITY_METHOD, STR("OnPostprocessModel")) ||
                unity_type_member(type, UNITY_METHOD, STR("OnPostprocessMeshHierarchy")) ||
                unity_type_member(type, UNITY_METHOD, STR("OnPreprocessAnimation")))
                return true;
        }
    }
    return false;
}

static struct str describe(struct arena *arena, const struct link *link, struct model_object object)
{
    static const char *const nouns[MODEL_SORT_COUNT] = {[MODEL_MESH] = "mesh",
                                                        [MODEL_CLIP] = "clip",
                                                        [MODEL_MATERIAL] = "material",
                                                        [MODEL_NODE] = "node"};
    const char *model = link->to->entry->name.ptr;

    if (object.name.len)
        return str_format(arena, "'%s' no longer has the %s '%.*s'", model, nouns[object.sort],
                          STR_ARG(object.name));
    return str_format(arena, "'%s' has no %s with the id %" PRId64, model, nouns[object.sort],
                      object.id);
}

/* The importer is closed source, so only a base in which the id was right makes this an error. */
void unity_check_model_use(struct holdings *h, const struct link *link)
{
    const struct view *view = h->view;
    struct model_loss loss = {{unity_use_of(link->reference)->id, sort_wanted(link)}};

    if (!unity_find_model_loss(h, link->symbol, &loss))
        return;
    bool is_sure = loss.was_in_base && unity_need_of(view, link) >= UNITY_HARD &&
                   !has_postprocessor(view->graph);
    struct finding finding =
        finding_at(link, RULE_UNDEFINED_ID, is_sure ? SEVERITY_ERROR : SEVERITY_WARNING);
    finding.target = str_format(view->arena, "%" PRId64, loss.object.id);
    finding.cause =
        str_format(view->arena, "%s\n%s", link->to->entry->path.ptr, finding.target.ptr);
    finding.label = unity_label(view, link);
    finding.message = describe(view->arena, link, loss.object);
    finding.help =
        loss.successor.len
            ? str_format(view->arena,
                         "an id follows from the name: if this is now '%.*s', pick that in the "
                         "editor, or give it its old name back",
                         STR_ARG(loss.successor))
            : STR("an id follows from the name: set the field again in the editor, or restore the "
                  "old name in the model");
    finding_relate(view->arena, &finding,
                   (struct related){link->to->entry->path, WHOLE_FILE, STR("the model")});
    view_report(view, &finding);
}
