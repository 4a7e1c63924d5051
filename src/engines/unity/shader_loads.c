/*
 * The editor finds any shader by its name, but a build has only those that its content or its
 * settings use. So Shader.Find can work for the whole team and give players null.
 */
#include "base/path.h"
#include "engines/unity/evidence.h"
#include "engines/unity/script.h"
#include "graph/lookups.h"

static const struct space sought_shaders = {.noun = "shader"};

struct key unity_sought_shader_key(const struct file *shader)
{
    return (struct key){&sought_shaders, .text = shader->entry->path};
}

/* Any file but code will do, even one that the build leaves out. */
static bool is_used_by_content(const struct view *view, const struct file *shader)
{
    struct evidence *e = view->cache;
    const struct graph *graph = view->graph;

    for (size_t i = 0; !e->has_used_shaders && i < graph->files.count; i++)
        for (const struct link *link = graph->files.items[i]->links; link; link = next_link(link))
            if (link->to && link->to->kind == KIND_SHADER && link->from->kind != KIND_SCRIPT)
                index_add(view->arena, &e->used_shaders, hash_pointer(link->to));
    e->has_used_shaders = true;
    lookups_add(graph->lookups, unity_sought_shader_key(shader));
    return index_has(&e->used_shaders, hash_pointer(shader));
}

/* A component runs only where the game has it, but any code of the game may call a plain class. */
static bool may_run_in_build(const struct view *view, const struct file *file)
{
    struct str path = path_below(file->entry->path, view->graph->root->path);
    struct unity_lineage lineage;

    if (str_contains(path, STR("/Editor/")))
        return false;
    if (file->is_named)
        return file->is_reached;
    unity_trace_script(view, file, &lineage);
    return !lineage.reaches_engine && str_starts(path, STR("Assets/")) &&
           !str_contains(path, STR("Tests/"));
}

struct resolution unity_check_shader_shipping(const struct view *view, const struct link *link,
                                              const struct file *shader)
{
    const struct unity_load *load = link->reference->detail;

    if (load->is_guarded || !may_run_in_build(view, link->from) || view->graph->reached_opaque ||
        is_used_by_content(view, shader))
        return (struct resolution){LINK_FOUND};
    return resolved_as(
        view, link, LINK_NOT_LOADED,
        &(struct explanation){
            .severity = SEVERITY_WARNING,
            .message = str_format(view->arena,
                                  "no material or setting uses the shader '%.*s', so a build "
                                  "lacks it and this call gives null there, unless another shader "
                                  "falls back on it",
                                  STR_ARG(view_show_path(view, shader->entry->path))),
            .cause = shader->entry->path,
            .help = STR("add it to Always Included Shaders in the Graphics settings, or give the "
                        "script a field for it"),
        });
}
