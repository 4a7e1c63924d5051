/*
 * What runs inside another project: an add-on in a repository of its own, which has
 * `addons/NAME/plugin.cfg` and no project.godot, and a mod.
 */
#include "base/path.h"
#include "engines/godot/resolve.h"

/* Where git cannot make a symbolic link, it writes a plain file. */
static bool links_to_add_on(struct tree *tree, const struct entry *demo, struct str name)
{
    const struct entry *entry = tree_child(tree, demo, STR("addons"));

    if (entry && entry->type == ENTRY_FOLDER)
        entry = tree_child(tree, entry, name);
    return entry && entry->type != ENTRY_FOLDER;
}

static bool has_project_around(struct tree *tree, const struct entry *folder, struct str name)
{
    const struct listing *listing = tree_list(tree, folder);

    /* A demo beside the add-on checks it if it links to it, but not if it has a copy. */
    for (const struct entry *e = listing->entries; e != listing_end(listing); e++)
        if (e->type == ENTRY_FOLDER && e->name.ptr[0] != '.' &&
            tree_child(tree, e, GODOT_PROJECT) && links_to_add_on(tree, e, name))
            return true;
    while (folder && !tree_child(tree, folder, GODOT_PROJECT))
        folder = folder->parent;
    return folder;
}

const struct entry *godot_standalone_plugin(struct tree *tree, const struct entry *folder)
{
    const struct entry *addons = tree_child(tree, folder, STR("addons"));

    if (!addons || addons->type != ENTRY_FOLDER)
        return NULL;
    const struct listing *listing = tree_list(tree, addons);
    for (const struct entry *e = listing->entries; e != listing_end(listing); e++) {
        const struct entry *plugin =
            e->type == ENTRY_FOLDER ? tree_child(tree, e, STR("plugin.cfg")) : NULL;

        if (tree_is_file(tree, plugin))
            return has_project_around(tree, folder, e->name) ? NULL : plugin;
    }
    return NULL;
}

/* A plug-in's script must be a tool script, which Godot 3 writes without the `@`. */
bool godot_is_plugin_for_3(struct plan *plan, const struct entry *plugin)
{
    const struct listing *listing = tree_list(plan->tree, plugin->parent);
    struct arena scratch = {0};
    bool is_for_3 = false;

    for (const struct entry *e = listing->entries; e != listing_end(listing) && !is_for_3; e++) {
        struct str text =
            path_has_extension(e->name, ".gd") ? content_text(&scratch, plan->tree, e) : STR("");

        while (text.len && !is_for_3)
            is_for_3 = str_is(str_trim(str_split(&text, '\n')), "tool");
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    return is_for_3;
}

/* A project that is exported and has no main scene can only be a pack that another game loads. */
static bool is_pack(const struct view *view)
{
    const struct graph *graph = view->graph;
    const struct file *project = graph_find_file(graph, graph->main_file);

    if (!project || project->unread ||
        !tree_child(graph->tree, graph->root, STR("export_presets.cfg")))
        return false;
    for (const struct link *link = project->links; link; link = next_link(link))
        if (link->site == &godot_main_scene_site)
            return false;
    return true;
}

static struct str top_folder_of(const struct godot_settings *settings, struct str path)
{
    path = path_below(path, settings->root);
    return str_contains(path, STR("/")) ? str_split(&path, '/') : STR("");
}

/* A mod keeps its files in a folder of its own, so that they replace none of the game's. */
static bool may_be_in_modded_game(const struct view *view, const struct link *link, struct str path)
{
    const struct graph *base = view->graph->base;
    struct str folder = top_folder_of(view->settings, path);

    return folder.len && !str_eq(folder, top_folder_of(view->settings, link->from->entry->path)) &&
           !link->site->is_mention && link->from->entry != view->graph->main_file &&
           is_pack(view) && !(base && tree_find(base->tree, path));
}

bool godot_resolve_left_to_host(const struct view *view, const struct link *link,
                                struct resolution *answer)
{
    const struct godot_settings *settings = view->settings;
    const struct reference *reference = link->reference;
    struct fallback key = reference->fallback ? *reference->fallback : first_key(reference);
    struct str rest = path_below(key.key.text, settings->root);

    if (link->state != LINK_MISSING || key.key.space != &path_space)
        return false;
    if (!settings->is_standalone) {
        if (!may_be_in_modded_game(view, link, key.key.text))
            return false;
        *answer = resolved_as(
            view, link, LINK_MISSING,
            &(struct explanation){
                .key = reference->fallback,
                .doubt = "unless this is a mod, and the game that loads it has the file"});
        return true;
    }
    bool is_in_add_ons = str_take_prefix(&rest, STR("addons/"));
    if (is_in_add_ons) {
        str_split(&rest, '/');
        if (tree_find(view->graph->tree,
                      str_slice(key.key.text, 0, key.key.text.len - rest.len - 1)))
            return false;
    }
    /* It is usually a leftover from the project in which the add-on was made. */
    if (!is_in_add_ons && reference->site->is_inclusion) {
        *answer = resolved_as(
            view, link, LINK_MISSING,
            &(struct explanation){.key = reference->fallback,
                                  .doubt = "unless the project that installs this add-on has it"});
        return true;
    }
    struct explanation why = {
        .key = reference->fallback,
        .message = str_format(view->arena, "'%.*s' was not checked: it lies outside this add-on",
                              STR_ARG(key.written)),
        .help = STR("move it into the add-on, or tell users that their project must have it"),
    };
    *answer = resolved_as(view, link, LINK_UNVERIFIED, &why);
    return true;
}
