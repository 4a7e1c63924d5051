/* Whether the script that an object names holds a class that the editor can attach to it. */
#include "base/path.h"
#include "base/version.h"
#include "engines/unity/script.h"

/* From this editor on, a file's only class is found whatever it is called. */
#define ANY_CLASS_NAME_SINCE STR("2022")

/* A reference to a class has its script's GUID for a key. */
static struct resolution resolve_class(const struct view *view, const struct link *link)
{
    const struct symbol *file =
        graph_lookup(view->graph, (struct key){&unity_guids, .text = link->reference->key.text});
    const struct unity_script *script = file ? unity_script_of(view, file->asset) : NULL;
    const struct symbol *symbol =
        script && script->main
            ? graph_peek(view->graph, (struct key){&unity_classes, .text = script->main->name})
            : NULL;

    while (symbol && symbol->definition->detail != script->main)
        symbol = symbol->next;
    return symbol ? resolved_to(symbol) : (struct resolution){LINK_IGNORED};
}

const struct space unity_classes = {
    .noun = "class", .is_inner = true, .resolve = resolve_class, .list_names = unity_list_no_names};

void unity_name_class(struct reader *r, struct str guid, uint32_t offset)
{
    emit_reference(r, &(struct reference){
                          .site = &unity_quiet_site,
                          .key = {&unity_classes, .text = unity_guid_key(r->arena, guid).text},
                          .span = span_of(offset, offset + STR("11500000").len),
                      });
}

static bool is_own_script_of_object(const struct view *view, const struct link *link)
{
    const struct unity_document *document = unity_document_of(view, link->from);
    const struct unity_use *use = unity_use_of(link->reference);

    return document && use->id == ID_OF_SCRIPT &&
           view_facts(view, link->from)->references + document->objects[use->object].source ==
               link->reference + 1;
}

static bool is_misnamed(const struct view *view, const struct unity_script *script,
                        const struct file *file)
{
    const struct unity_settings *settings = view->settings;

    return script->main && !script->main->is_doubtful && settings->editor_version.len &&
           !str_eq_nocase(script->main->name, path_stem(file->entry->name)) &&
           version_compare(settings->editor_version, ANY_CLASS_NAME_SINCE) < 0;
}

/* The editor's own tools have prefabs and assets too, so only a scene of the build counts. */
static bool is_lost_in_build(const struct view *view, const struct link *link)
{
    return link->from->kind == KIND_SCENE && link->from->is_reached &&
           !str_contains(link->from->entry->path, STR("/Editor/")) &&
           unity_is_editor_script(view, link->to) && is_own_script_of_object(view, link);
}

static struct resolution resolve_editor_script(const struct view *view, const struct link *link)
{
    const struct entry *file = link->to->entry;

    return resolved_as(
        view, link, LINK_NOT_LOADED,
        &(struct explanation){
            .severity = SEVERITY_WARNING,
            .message = str_format(view->arena,
                                  "'%s' is in an Editor folder, so in a build the object has a "
                                  "missing script",
                                  file->name.ptr),
            .cause = file->path,
            .help = STR("move the script out of that folder, or remove the component"),
            .related = {{file->path, WHOLE_FILE, STR("the script")}},
        });
}

struct resolution unity_resolve_script(const struct view *view, const struct link *link)
{
    const struct unity_script *script = unity_script_of(view, link->to);

    if (script && is_lost_in_build(view, link))
        return resolve_editor_script(view, link);
    if (!script || (!script->why_no_component && !is_misnamed(view, script, link->to)) ||
        !is_own_script_of_object(view, link))
        return as_looked_up(link);
    const struct entry *file = link->to->entry;
    struct explanation explanation = {
        .severity = SEVERITY_ERROR,
        .cause = file->path,
        .help = STR("restore the class, or remove the component from the object"),
        .related = {{file->path, WHOLE_FILE, STR("the script")}},
    };

    if (script->why_no_component) {
        explanation.message =
            str_format(view->arena, "the object has a missing script, since '%s' holds none: %s",
                       file->name.ptr, script->why_no_component);
    } else {
        explanation.severity = SEVERITY_WARNING;
        explanation.message =
            str_format(view->arena,
                       "the class in '%s' is called '%s', and editors before 2022 look for one "
                       "with the file's name",
                       file->name.ptr, script->main->name.ptr);
        explanation.help = STR("rename the class, or rename the file together with its .meta");
        explanation.related[0].span = script->main->span;
    }
    return resolved_as(view, link, LINK_WRONG_KIND, &explanation);
}
