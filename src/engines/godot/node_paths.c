/* The resolver for the node paths of scripts, properties and tracks. */
#include "base/path.h"
#include "engines/godot/classes.h"
#include "engines/godot/node_walk.h"
#include "tree/content.h"

/* The engine's own properties whose path starts at the node that has them, and must lead to one. */
#define ENGINE_PATHS                                                                        \
    "remote_path node_a node_b anim_player root_node spawn_path root_path target_node "     \
    "external_skeleton parent_collision_ignore viewport_path focus_next "                   \
    "focus_previous focus_neighbor_left focus_neighbor_right focus_neighbor_top "           \
    "focus_neighbor_bottom focus_neighbour_left focus_neighbour_right focus_neighbour_top " \
    "focus_neighbour_bottom"

static struct walk walk_of(const struct link *link)
{
    const struct node_lookup *lookup = link->reference->detail;

    return (struct walk){link->reference->key.text, lookup->starts_unique,
                         lookup->source == LOOKUP_BY_CODE && !lookup->always_runs};
}

static bool follows_any_path(const struct script_class *class)
{
    while (class && class->script && !class->script->follows_paths)
        class = class->base;
    return class && class->script;
}

/* A ViewportTexture that a scene gives to an instance belongs to the instance's own scene. */
static bool may_start_at_instance(struct scene_tree *tree, const struct link *link)
{
    const struct indexed_scene *indexed = scenes_index(tree, link->from);

    scenes_begin(tree);
    for (size_t i = 0; indexed && i < indexed->scene->node_count; i++) {
        const struct scene_node *node = &indexed->scene->nodes[i];
        struct walk walk = walk_of(link);

        if (node->instance != NO_INSTANCE &&
            walk_follow(tree, (struct node_place){link->from, node->path}, &walk) != ABSENT)
            return true;
    }
    return false;
}

/*
 * Whether the property's path must lead to a node. What a script no longer exports stays in the
 * scene, and does no harm. A plain NodePath may be meant for another scene, unless the script is
 * seen to follow paths from its own node.
 */
static enum presence is_followed(struct scene_tree *tree, struct node_place place,
                                 const struct node_lookup *lookup)
{
    scenes_begin(tree);
    const struct script_class *class = scenes_find_node(tree, place).script;

    if (class && class->is_open)
        return ABSENT;
    if (class_declaring(class, lookup->user, SCRIPT_EXPORT | SCRIPT_VARIABLE))
        return lookup->exports_node || follows_any_path(class) ? PRESENT : UNKNOWN;
    return str_among(lookup->user, ENGINE_PATHS) ? PRESENT : ABSENT;
}

/* Where the path starts: at one node of its own scene, or at each node that has its script. */
static place_list starts_of(struct scene_tree *tree, const struct link *link,
                            struct node_place *room)
{
    const struct node_lookup *lookup = link->reference->detail;

    *room = (struct node_place){link->from, lookup->from};
    if (lookup->source != LOOKUP_BY_CODE)
        return (place_list){room, 1};
    scenes_gather(tree);
    return scenes_class(tree, link->from, lookup->script)->places;
}

static struct explanation explain(const struct view *view, const struct link *link,
                                  struct node_place place, const struct walk *walk)
{
    static const char *const helps[] = {
        [LOOKUP_BY_CODE] =
            "write the node's present path, or use get_node_or_null if it may be absent",
        [LOOKUP_BY_PROPERTY] = "pick the node again in the Inspector, or clear the property",
        [LOOKUP_BY_TRACK] =
            "change the path of the node's tracks in the animation editor, or remove them",
        [LOOKUP_BY_REPLICATION] = "remove the property in the Replication panel, and add it again",
    };
    static const struct {
        const char *before, *after;
    } effects[] = {
        [LOOKUP_BY_PROPERTY] = {"the property ", " leads to nothing"},
        [LOOKUP_BY_TRACK] = {"its tracks do nothing, as in the animation ", ""},
        [LOOKUP_BY_REPLICATION] = {"the synchronizer ", " fails"},
    };
    const struct node_lookup *lookup = link->reference->detail;
    struct str name = node_name_of(walk->lost);
    struct str path =
        str_concat(view->arena, lookup->starts_unique ? STR("%") : STR(""), walk->path);
    struct explanation why = {.help = str_from(helps[lookup->source])};

    if (lookup->source == LOOKUP_BY_CODE) {
        why.message = str_format(view->arena, "'%s' finds no node in '%s', so it is null", path.ptr,
                                 place.scene->entry->name.ptr);
        why.related[0] = (struct related){
            place.scene->entry->path, WHOLE_FILE,
            place.path.len
                ? str_format(view->arena, "the script is on its node '%.*s'", STR_ARG(place.path))
                : STR("the script is on its root")};
    } else {
        why.message = str_format(view->arena, "there is no node '%s', so %s'%.*s'%s", path.ptr,
                                 effects[lookup->source].before, STR_ARG(lookup->user),
                                 effects[lookup->source].after);
    }
    if ((name.len < walk->lost.len || (lookup->starts_unique && name.ptr == walk->path.ptr)) &&
        scene_has_node_named(scenes_of(view), place.scene, name)) {
        why.help = str_format(view->arena, "turn on 'Access as Unique Name' for the node '%.*s'",
                              STR_ARG(name));
        why.has_known_cause = true;
    }
    return why;
}

/* By its text, since a file that git takes for touched is read again even if it is the same. */
static bool is_unchanged(const struct view *view, const struct file *file)
{
    const struct file *former = graph_former_file(view->graph, file);
    struct arena scratch = {0};
    bool is_same = former && str_eq(content_text(&scratch, view->graph->tree, file->entry),
                                    content_text(&scratch, view->graph->base->tree, former->entry));

    arena_free(&scratch);
    return is_same;
}

/* Code that could add the node is no excuse if the change has left that code as it was. */
static bool is_lost_by_change(struct scene_tree *tree, const struct link *link,
                              struct node_place place, struct walk *walk)
{
    struct node_place former = place;
    struct walk former_walk = walk_of(link);

    if (walk_follow_anywhere(tree, place, walk) != ABSENT || !walk->lost.len)
        return false;
    struct scene_tree *base = scenes_in_base(tree, &former);
    if (!base || walk_follow_anywhere(base, former, &former_walk) != PRESENT)
        return false;
    return !walk_may_be_mended_by_code(tree, place, walk, 0) ||
           (is_unchanged(tree->view, link->from) &&
            walk_may_be_mended_by_code(base, former, walk, 0));
}

/* Under --since, one scene that had the node and has lost it is enough. */
static struct resolution check_for_loss(struct scene_tree *tree, const struct link *link)
{
    struct node_place room;
    place_list starts = starts_of(tree, link, &room);

    for (size_t i = 0; i < starts.count; i++) {
        struct walk walk = walk_of(link);

        if (is_lost_by_change(tree, link, starts.items[i], &walk)) {
            struct explanation why = explain(tree->view, link, starts.items[i], &walk);

            why.doubt = LOST_BY_ONE_SCENE;
            return resolved_as(tree->view, link, LINK_MISSING, &why);
        }
    }
    return (struct resolution){LINK_FOUND};
}

/*
 * Other code may run only on some of a script's nodes, so it is at fault only if all lack the node.
 */
static struct resolution check_path(const struct view *view, const struct link *link)
{
    struct scene_tree *tree = scenes_of(view);
    const struct node_lookup *lookup = link->reference->detail;
    struct node_place room;
    place_list starts = starts_of(tree, link, &room);
    struct walk failed = {0};
    size_t first_failed = 0;
    struct node_place unfit = {0};

    for (size_t i = 0; i < starts.count; i++) {
        struct walk walk = walk_of(link);
        enum presence presence = walk_follow_anywhere(tree, starts.items[i], &walk);

        if (presence == PRESENT && lookup->exports_node && walk.end.scene == link->from)
            return scenes_check_exported_node(tree, link, walk.end);
        bool is_lost = walk_is_lost(tree, starts.items[i], &walk, presence);

        if (presence == PRESENT && lookup->type.len && walk.end.scene == starts.items[i].scene &&
            scenes_is_unfit_for_code(tree, link, walk.end))
            unfit = walk.end;
        else if (!is_lost && !lookup->always_runs)
            return (struct resolution){LINK_FOUND};
        if (is_lost && !failed.lost.len) {
            failed = walk;
            first_failed = i;
        }
    }
    if (unfit.scene) {
        struct explanation why = scenes_explain_unfit(tree, link, unfit);

        return resolved_as(view, link, LINK_MISSING, &why);
    }
    if (!failed.lost.len)
        return (struct resolution){LINK_FOUND};
    enum presence need =
        lookup->source == LOOKUP_BY_PROPERTY ? is_followed(tree, room, lookup) : PRESENT;
    if (need == ABSENT ||
        (str_is(lookup->user, "viewport_path") && may_start_at_instance(tree, link)))
        return (struct resolution){LINK_IGNORED};
    struct explanation why = explain(view, link, starts.items[first_failed], &failed);
    return need == PRESENT ? resolved_as(view, link, LINK_MISSING, &why)
                           : resolved_in_doubt(view, &why);
}

/* Godot 3 calls the `_ready` of every script in the chain, and Godot 4 only that of the last. */
static bool runs_ready(struct scene_tree *tree, const struct link *link, struct node_place place)
{
    const struct godot_settings *settings = tree->view->settings;

    scenes_begin(tree);
    const struct script_class *class =
        class_declaring(scenes_find_node(tree, place).script, STR("_ready"), SCRIPT_METHOD);
    return settings->major < 4 || (class && class->file == link->from);
}

/* For a line that `_ready` is sure to run, one scene that lacks the node is enough. */
static struct resolution check_in_each_scene(struct scene_tree *tree, const struct link *link)
{
    struct node_place room;
    place_list starts = starts_of(tree, link, &room);

    for (size_t i = 0; starts.count > 1 && i < starts.count; i++) {
        struct walk walk = walk_of(link);
        enum presence presence = walk_follow_anywhere(tree, starts.items[i], &walk);

        if (walk_is_lost(tree, starts.items[i], &walk, presence) &&
            runs_ready(tree, link, starts.items[i])) {
            struct explanation why = explain(tree->view, link, starts.items[i], &walk);

            return resolved_as(tree->view, link, LINK_MISSING, &why);
        }
    }
    return (struct resolution){LINK_FOUND};
}

/*
 * An autoload that is a bare script has no children, whatever the script has in a scene. That is
 * the fault if the line is sure to run there: it has `@onready`, or no scene has the script.
 */
static const struct symbol *childless_autoload(struct scene_tree *tree, const struct link *link)
{
    const struct node_lookup *lookup = link->reference->detail;
    const struct script_class *class = scenes_class(tree, link->from, lookup->script);
    struct str rest = link->reference->key.text;
    struct str child = node_name_of(str_split(&rest, '/'));

    if (!class->autoload || !is_word_byte(str_at(child, 0)) || code_gives_name(tree, child))
        return NULL;
    const struct script_class *loaded =
        scenes_class_of_file(tree, scenes_autoload_file(tree, class->autoload));
    bool is_sure = lookup->always_runs || (!class->places.count && !code_may_spawn(tree, child) &&
                                           !project_has_unread_scene(tree));
    return is_sure && !loaded->is_open && !(loaded->effects & ADDS_CHILDREN) ? class->autoload
                                                                             : NULL;
}

static struct resolution check_in_autoload(const struct view *view, const struct link *link)
{
    const struct symbol *autoload = childless_autoload(scenes_of(view), link);

    if (!autoload)
        return (struct resolution){LINK_FOUND};
    return resolved_as(
        view, link, LINK_MISSING,
        &(struct explanation){
            .message = str_format(view->arena,
                                  "'%.*s' finds no node in the autoload '%.*s', which is a script "
                                  "with no scene, so it is null",
                                  STR_ARG(link->reference->key.text),
                                  STR_ARG(autoload->definition->key.text)),
            .help = STR("make the autoload the scene that has this node, in the Project Settings"),
            .related[0] = {autoload->file->entry->path, autoload->definition->span,
                           STR("the autoload")},
            .has_known_cause = true,
        });
}

/* One name in a path. It stands for a node in each scene that has the script. */
static struct resolution resolve_name(const struct view *view, const struct link *link)
{
    struct scene_tree *tree = scenes_of(view);
    struct node_place room;
    place_list starts = starts_of(tree, link, &room);
    const struct symbol *first = NULL;

    for (size_t i = 0; i < starts.count; i++) {
        struct walk walk = walk_of(link);

        walk_follow_anywhere(tree, starts.items[i], &walk);
        const struct symbol *symbol = scenes_node_symbol(tree, walk.found.scene, walk.found.node);
        scenes_note_shared(tree, first, symbol);
        first = first ? first : symbol;
    }
    return first ? resolved_to(first) : (struct resolution){LINK_IGNORED};
}

static bool is_one_name(const struct link *link)
{
    return link->site->missing == SEVERITY_OFF;
}

static struct resolution resolve_path(const struct view *view, const struct link *link)
{
    const struct node_lookup *lookup = link->reference->detail;

    if (is_one_name(link))
        return resolve_name(view, link);
    struct resolution answer = check_path(view, link);
    if (answer.state != LINK_FOUND || lookup->source != LOOKUP_BY_CODE)
        return answer;
    answer = check_in_autoload(view, link);
    if (answer.state == LINK_FOUND && lookup->is_run_by_ready)
        answer = check_in_each_scene(scenes_of(view), link);
    return answer.state == LINK_FOUND && view->graph->base ? check_for_loss(scenes_of(view), link)
                                                           : answer;
}

struct path_lister {
    struct scene_tree *tree;
    struct str from; /* for one name, its parent */
    bool lists_names, wants_unique, is_unquoted, has_sign;
    name_taker *take;
    void *context;
};

static bool can_be_unquoted(struct str path)
{
    for (size_t i = 0; i < path.len; i++)
        if (!is_word_byte(path.ptr[i]) && path.ptr[i] != '/' && (unsigned char)path.ptr[i] < 0x80)
            return false;
    return true;
}

static void offer_node(void *context, struct str path, const struct file *scene,
                       const struct scene_node *node)
{
    const struct path_lister *l = context;
    struct arena *arena = l->tree->view->arena;
    struct str name = path_name(node->path);

    if (l->wants_unique ? !scenes_is_unique(l->tree, scene, node)
                        : l->lists_names && !str_eq(path_folder(path), l->from))
        return;
    if (!l->wants_unique && !l->lists_names)
        name = path_relative(arena, path, l->from);
    if (!l->is_unquoted || can_be_unquoted(name))
        l->take(l->context, str_concat(arena, l->has_sign ? STR("%") : STR(""), name),
                l->lists_names ? scenes_node_symbol(l->tree, scene, node) : NULL);
}

/* For a whole path, every path from its start. For one name in it, the nodes that could stand
 * there. */
static bool list_paths(const struct view *view, const struct link *link, name_taker *take,
                       void *context)
{
    const struct node_lookup *lookup = link->reference->detail;
    struct str path = link->reference->key.text;
    struct scene_tree *tree = scenes_of(view);
    struct node_place room;
    place_list starts = starts_of(tree, link, &room);
    bool has_sign = str_starts(path_name(path), STR("%"));
    struct path_lister lister = {tree, .lists_names = is_one_name(link),
                                 .is_unquoted = lookup->is_unquoted, .take = take,
                                 .context = context};

    lister.wants_unique = (lister.lists_names || !str_contains(path, STR("/"))) &&
                          (has_sign || (lookup->starts_unique && !str_contains(path, STR("/"))));
    lister.has_sign = lister.wants_unique && has_sign && !lister.lists_names;
    if (!starts.count)
        return true;
    struct node_place place = starts.items[0];
    struct walk walk = {0};
    bool is_unique = lookup->starts_unique;
    scenes_begin(tree);
    for (struct str rest = lister.lists_names ? path_folder(path) : STR(""); rest.len;
         is_unique = false)
        if (walk_step(tree, &walk, &place, str_split(&rest, '/'), is_unique) != PRESENT)
            return true;
    lister.from = place.path;
    scenes_visit_nodes(tree, place.scene, offer_node, &lister);
    return true;
}

const struct space godot_node_paths = {
    .noun = "node",
    .missing_rule = RULE_UNDEFINED_ID,
    .is_inner = true,
    .resolve = resolve_path,
    .resolves_last = true,
    .list_names = list_paths,
};
