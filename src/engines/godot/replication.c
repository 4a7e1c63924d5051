/*
 * The properties that a MultiplayerSynchronizer sends, after multiplayer_synchronizer.cpp. Their
 * paths start at its `root_path`.
 */
#include "base/path.h"
#include "engines/godot/resource.h"

/* A SceneReplicationConfig. */
struct replication {
    LIST(struct literal) paths;
    struct str synchronizer, root_path; /* of the last node that has it */
    size_t user_count;
};

void replication_read_resource(struct resource *resource)
{
    const struct statement *s = &resource->text.statement;
    struct arena *arena = resource->r->arena;
    struct declaration *config = resource->internal;

    if (!str_is(resource->class_name, "SceneReplicationConfig") || !config ||
        !str_ends(s->name, STR("/path")) || s->leaves.count != 1)
        return;
    if (!config->replication) {
        config->replication = ARENA_NEW(arena, struct replication);
        LIST_ADD(arena, &resource->replications, config->replication);
    }
    LIST_ADD(arena, &config->replication->paths, literal_of(s->leaves.items[0]));
}

/* Its two properties may come in either order. */
void replication_read_node(struct resource *resource, const struct scene_node *node)
{
    const struct statement *s = &resource->text.statement;

    if (!str_is(node->type, "MultiplayerSynchronizer"))
        return;
    const struct declaration *config =
        str_is(s->name, "replication_config") ? resource_declaration(resource, s->value) : NULL;
    if (config && config->replication) {
        resource->replication = config->replication;
        resource->replication->synchronizer = node->path;
        resource->replication->user_count++;
    }
    if (str_is(s->name, "root_path"))
        resource->root_path = s->leaves.items[0];
    if (resource->replication)
        resource->replication->root_path =
            resource->root_path.type ? resource->root_path.text : STR("..");
}

static void refer_to_property(struct reader *r, struct str user, struct str root,
                              struct literal path)
{
    struct str rest = path.text;
    struct str nodes = str_split(&rest, ':');
    struct str property = str_split(&rest, ':');

    scene_look_up(r, path, (struct node_lookup){LOOKUP_BY_REPLICATION, .from = root, .user = user});
    if (!property.len || str_contains(nodes, STR("%")) || str_contains(property, STR("/")))
        return;
    struct str node = nodes.len ? scene_path_from(r->arena, root, nodes) : root;
    scene_need_member(r, literal_part(path, nodes.len + 1, nodes.len + 1 + property.len),
                      (struct member_need){MEMBER_AS_REPLICATED, node, node, user});
}

/* A path that several synchronizers share names several nodes, so a rename must not follow it. */
void replication_finish(struct resource *resource)
{
    for (size_t i = 0; i < resource->replications.count; i++) {
        const struct replication *config = resource->replications.items[i];
        struct str written = config->root_path;

        if (config->user_count != 1 || !node_path_is_plain(written))
            continue;
        struct str root = scene_path_from(resource->r->arena, config->synchronizer, written);
        for (size_t k = 0; !path_escapes(root) && k < config->paths.count; k++)
            refer_to_property(resource->r, path_name(config->synchronizer), root,
                              config->paths.items[k]);
    }
}
