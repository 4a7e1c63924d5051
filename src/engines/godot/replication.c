/*
 * The properties that a MultiplayerSynchronizer sends, after multiplayer_synchronizer.cpp. Their
 * paths start at its `root_path`.
 */
#include "base/path.h"
#include "engines/godot/resource.h"

void replication_read_resource(struct resource *resource)
{
    const struct statement *s = &resource->text.statement;

    if (str_is(resource->class_name, "SceneReplicationConfig") && resource->internal &&
        str_ends(s->name, STR("/path")) && s->leaves.count == 1)
        LIST_ADD(resource->r->arena, &resource->internal->replicated,
                 literal_of(s->leaves.items[0]));
}

static void refer_to_property(struct reader *r, const struct scene_node *synchronizer,
                              struct str root, struct literal path)
{
    struct str rest = path.text;
    struct str nodes = str_split(&rest, ':');
    struct str property = str_split(&rest, ':');
    struct str user = path_name(synchronizer->path);

    scene_look_up(r, path, (struct node_lookup){LOOKUP_BY_REPLICATION, .from = root, .user = user});
    if (!property.len || str_contains(nodes, STR("%")) || str_contains(property, STR("/")))
        return;
    struct str node = nodes.len ? scene_path_from(r->arena, root, nodes) : root;
    scene_need_member(r, literal_part(path, nodes.len + 1, nodes.len + 1 + property.len),
                      (struct member_need){MEMBER_AS_REPLICATED, node, node, user});
}

void replication_read_node(struct resource *resource, const struct scene_node *node)
{
    const struct statement *s = &resource->text.statement;

    if (!str_is(node->type, "MultiplayerSynchronizer"))
        return;
    if (str_is(s->name, "root_path"))
        resource->replication_root = s->leaves.items[0];
    else if (str_is(s->name, "replication_config"))
        resource->replication = resource_declaration(resource, s->value);
}

void replication_end_node(struct resource *resource)
{
    const struct scene_node *node = &resource->scene.nodes.items[resource->scene.nodes.count - 1];
    struct str written =
        resource->replication_root.type ? resource->replication_root.text : STR("..");
    struct str root = scene_path_from(resource->r->arena, node->path, written);

    if (!written.len || written.ptr[0] == '/' || str_contains(written, STR("%")) ||
        path_escapes(root))
        return;
    for (size_t i = 0; i < resource->replication->replicated.count; i++)
        refer_to_property(resource->r, node, root, resource->replication->replicated.items[i]);
}
