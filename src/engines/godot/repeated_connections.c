/*
 * A connection that a scene has twice, or that a scene which it instances or inherits has too. A
 * merge makes the first, and moving a connection into a base scene the second. The engine refuses
 * the later one with an error, whatever its flags and bound arguments.
 */
#include "base/path.h"
#include "engines/godot/resolve.h"
#include "engines/godot/scene_tree.h"

struct connection {
    struct str sender, signal, receiver, method;
};

struct check {
    struct scene_tree *tree;
    struct arena arena;
    struct index connections; /* the first link of each, by its scene and its four names */
};

/* False unless the link is the method of a connection. */
static bool connection_at(const struct link *link, struct connection *connection)
{
    if (!link->reference || link->reference->key.space != &godot_members)
        return false;
    const struct member_need *need = link->reference->detail;
    if (!need || need->use != MEMBER_AS_HANDLER)
        return false;
    *connection =
        (struct connection){need->other_end, need->user, need->node, link->reference->key.text};
    return true;
}

static uint64_t hash_in(const struct file *scene, struct connection connection)
{
    const struct str names[] = {connection.sender, connection.signal, connection.receiver,
                                connection.method};
    uint64_t hash = hash_pointer(scene);

    for (size_t i = 0; i < COUNT_OF(names); i++)
        hash = str_hash(names[i], hash);
    return hash;
}

/* Makes the path start at `node`. False if it does not lead there or below. */
static bool enter(struct str *path, struct str node)
{
    return !node.len ||
           (str_take_prefix(path, node) && (!path->len || str_take_prefix(path, STR("/"))));
}

/* That of the innermost scene which has the connection. The count of steps ends any cycle. */
static const struct link *find_first(struct check *c, const struct file *file,
                                     struct connection connection)
{
    const struct indexed_scene *scene = scenes_index(c->tree, file);

    if (!scene)
        return NULL;
    const struct link *own = index_get(&c->connections, hash_in(file, connection), NULL, NULL);
    for (struct str above = connection.receiver; !scenes_is_spent(c->tree);
         above = path_folder(above)) {
        const struct scene_node *node = map_get(&scene->nodes, above);
        struct connection inner = connection;
        const struct link *first =
            node && enter(&inner.sender, above) && enter(&inner.receiver, above)
                ? find_first(c, scenes_instanced_by(scene, node), inner)
                : NULL;

        if (first)
            return first;
        if (!above.len)
            break;
    }
    return own;
}

/* The editor also saves connections of nodes that only scene tiles or tool scripts make. */
static bool has_both_ends(struct scene_tree *tree, const struct link *link)
{
    const struct member_need *need = link->reference->detail;

    scenes_begin(tree);
    return scenes_find_node(tree, (struct node_place){link->from, need->node}).presence ==
               PRESENT &&
           scenes_find_node(tree, (struct node_place){link->from, need->other_end}).presence ==
               PRESENT;
}

static void report(const struct view *view, const struct link *link, const struct link *first,
                   struct connection connection)
{
    struct finding finding = finding_at(link, RULE_DUPLICATE_ID, SEVERITY_WARNING);

    finding.cause = link->from->entry->path;
    finding.message = str_format(
        view->arena, "'%s' already connects the signal '%.*s' to '%.*s', so loading logs an error",
        first->from->entry->name.ptr, STR_ARG(connection.signal), STR_ARG(connection.method));
    finding.help = STR("remove this line");
    finding_relate(
        view->arena, &finding,
        (struct related){first->from->entry->path, first->reference->span, STR("the first")});
    view_report(view, &finding);
}

void godot_check_repeated_connections(const struct view *view)
{
    struct check c = {scenes_of(view)};
    LIST(const struct link *) links = {0};
    struct connection connection;

    for (size_t i = 0; i < view->graph->files.count; i++) {
        const struct file *file = view->graph->files.items[i];

        for (const struct link *link = file->kind & KIND_SCENE ? file->links : NULL; link;
             link = next_link(link)) {
            if (!connection_at(link, &connection))
                continue;
            void **first =
                index_place(&c.arena, &c.connections, hash_in(file, connection), NULL, NULL);
            *first = *first ? *first : (void *)link;
            LIST_ADD(&c.arena, &links, link);
        }
    }
    for (size_t i = 0; i < links.count; i++) {
        connection_at(links.items[i], &connection);
        scenes_begin(c.tree);
        const struct link *first = find_first(&c, links.items[i]->from, connection);

        if (first && first != links.items[i] && has_both_ends(c.tree, first))
            report(view, links.items[i], first, connection);
    }
    arena_free(&c.arena);
}
