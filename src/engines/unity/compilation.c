/* Which assembly a script is compiled into, and whether a build has that assembly. */
#include "base/path.h"
#include "engines/unity/script.h"

/* The folders of the assembly definitions that every build compiles. */
static const struct space built_folders = {.noun = "assembly", .is_inner = true};

/* The editor keeps tests, and the assemblies that rewrite others, out of a build by itself. */
static bool is_tool_or_test(const struct node *assembly)
{
    const struct node *references = node_get(assembly, "references");

    for (size_t i = 0; i < node_length(references); i++)
        if (str_is(node_string(node_item(references, i)), "UnityEditor.TestRunner"))
            return true;
    return node_length(node_get(assembly, "optionalUnityReferences")) ||
           str_ends(node_string(node_get(assembly, "name")), STR(".CodeGen")) ||
           str_ends(node_string(node_get(assembly, "name")), STR(".Compiler"));
}

void unity_define_built_assembly(struct reader *r, const struct node *assembly)
{
    if (assembly && !node_length(node_get(assembly, "includePlatforms")) &&
        !node_length(node_get(assembly, "excludePlatforms")) &&
        !node_length(node_get(assembly, "defineConstraints")) && !is_tool_or_test(assembly))
        emit_definition(
            r, &(struct definition){.key = {&built_folders, .text = path_folder(r->path)}});
}

static bool has_assembly_file(const struct view *view, const struct entry *folder)
{
    const struct listing *listing = tree_list(view->graph->tree, folder);

    for (const struct entry *e = listing->entries; e != listing_end(listing); e++)
        if (str_ends(e->name, STR(".asmdef")) || str_ends(e->name, STR(".asmref")))
            return true;
    return false;
}

const struct entry *unity_assembly_folder(const struct view *view, const struct file *script)
{
    const struct entry *special = NULL;

    for (const struct entry *folder = script->entry->parent; folder; folder = folder->parent) {
        if (!special &&
            (str_among(folder->name, "Editor Plugins") || str_is(folder->name, "Standard Assets")))
            special = folder;
        if (has_assembly_file(view, folder))
            return folder;
        if (folder == view->graph->root)
            break;
    }
    return special;
}

bool unity_is_editor_script(const struct view *view, const struct file *script)
{
    if (!str_contains(script->entry->path, STR("/Editor/")))
        return false;
    const struct entry *folder = unity_assembly_folder(view, script);
    return folder && str_is(folder->name, "Editor") && !has_assembly_file(view, folder);
}

bool unity_is_in_every_build(const struct view *view, const struct file *script)
{
    const struct graph *graph = view->graph;
    bool is_for_editor = false;

    for (const struct entry *folder = script->entry->parent; folder; folder = folder->parent) {
        if (has_assembly_file(view, folder))
            return graph_lookup(graph, (struct key){&built_folders, .text = folder->path});
        if (folder == graph->root)
            break;
        is_for_editor |= str_eq_nocase(folder->name, STR("Editor"));
    }
    /* A package's scripts are compiled only by an assembly definition. */
    return !is_for_editor &&
           str_starts(path_below(script->entry->path, graph->root->path), STR("Assets/"));
}
