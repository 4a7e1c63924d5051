/* Builds a scene's nodes from its headers. What the file alone cannot settle is left as a need. */
#include "base/path.h"
#include "engines/godot/scene.h"
#include "engines/godot/script.h"

struct known_node {
    struct span span;
    bool is_new; /* it is made here, and not just changed */
    bool is_at_or_below_instance;
};

static const struct site needed_node = {.missing = SEVERITY_WARNING};

/* The number itself, or the last of PackedInt32Array(...). */
static int32_t last_id(struct value value)
{
    size_t comma = str_find_last(value.text, ',');
    int64_t id;

    return str_to_int(str_trim(str_skip(value.text, comma == NOT_FOUND ? 0 : comma + 1)), &id)
               ? (int32_t)id
               : 0;
}

static bool is_below_instance(const struct scene_builder *b, struct str path)
{
    const struct known_node *node;

    while (!(node = map_get(&b->known, path)) && path.len && !str_is(path, "/"))
        path = path_folder(path);
    return node && node->is_at_or_below_instance;
}

/* Gives whether the node is at or below an instance. */
static bool need(struct reader *r, struct scene_builder *b, struct node_need wanted)
{
    const struct known_node *known = map_get(&b->known, wanted.path);

    if (known)
        return known->is_at_or_below_instance;
    /* A unique name, or a property's path, is not ours to follow. */
    if (wanted.path.len > LONGEST_NODE_PATH || str_contains(wanted.path, STR("%")) ||
        str_contains(wanted.path, STR(":")))
        return true;
    wanted.is_below_instance = is_below_instance(b, wanted.path);
    wanted.path = str_copy(r->keep, wanted.path);
    wanted.user = str_copy(r->keep, wanted.user);
    LIST_ADD(r->arena, &b->needs, wanted);
    return wanted.is_below_instance;
}

static void remember(struct reader *r, struct scene_builder *b, struct scene_node node,
                     struct known_node known)
{
    void **place = map_place(r->arena, &b->known, node.path);
    struct known_node *earlier = *place;

    known.is_at_or_below_instance |= node.instance != NO_INSTANCE;
    if (earlier && earlier->is_new && known.is_new)
        emit_finding(
            r, &(struct finding){
                   .rule = RULE_DUPLICATE_ID,
                   .severity = SEVERITY_WARNING,
                   .span = known.span,
                   .target = node.path,
                   .message =
                       str_format(r->arena, "two nodes have the path '%.*s'", STR_ARG(node.path)),
                   .help = STR("rename one of them, or remove the one that a merge doubled"),
                   .related = &(struct related){r->path, earlier->span, STR("the first")},
                   .related_count = 1,
               });
    if (earlier)
        earlier->is_at_or_below_instance |= known.is_at_or_below_instance;
    else
        *place = arena_copy(r->arena, &known, 1, sizeof known);
    node.is_new = known.is_new;
    node.span = known.span;
    b->is_in_node = true;
    LIST_ADD(r->arena, &b->nodes, node);
}

static void define_node(struct reader *r, struct str path, struct value name)
{
    if (r->inner_names && name.text.len)
        emit_definition(r, &(struct definition){
                               .key = {&godot_nodes, r->path, path.len ? path : STR(".")},
                               .span = name.span,
                               .written = name.text,
                           });
}

static void add_root(struct reader *r, struct scene_builder *b, const struct statement *header,
                     struct scene_node node, struct known_node known)
{
    struct value parent = godot_attribute(header, STR("parent"));

    if (parent.type) {
        godot_report(r, RULE_SCHEMA_ERROR, SEVERITY_ERROR, parent.span, STR("parent"),
                     "put the root node first, or remove its 'parent'",
                     "the first node is the scene's root, so it cannot have a parent");
        /* With the true root lost, nothing can be said of the paths below it. */
        node.instance = UNSEEN_INSTANCE;
    } else if (!known.is_new) {
        godot_report(r, RULE_SCHEMA_ERROR, SEVERITY_ERROR, header->span, STR("type"),
                     "give it a type, such as type=\"Node\"",
                     "the root node has neither a 'type' nor an 'instance'");
    }
    b->root_name = godot_attribute(header, STR("name")).text;
    b->has_root = known.is_new = true;
    define_node(r, node.path, godot_attribute(header, STR("name")));
    remember(r, b, node, known);
}

static void add_child(struct reader *r, struct scene_builder *b, const struct statement *header,
                      struct str name, struct scene_node node, struct known_node known)
{
    struct value parent = godot_attribute(header, STR("parent"));

    if (!parent.text.len)
        godot_report(r, RULE_SCHEMA_ERROR, SEVERITY_ERROR, header->span, STR("parent"),
                     "add parent=\".\" to put it under the root",
                     "the node '%.*s' has no 'parent', and a scene has only one root",
                     STR_ARG(name));
    if (!name.len)
        return;
    struct str above = scene_path_from(r->arena, STR(""), parent.text);
    node.path = above.len ? path_join(r->arena, above, name) : name;
    struct node_need wanted = {NODE_AS_OVERRIDE, node.path, name, known.span, node.id};
    if (known.is_new)
        wanted = (struct node_need){NODE_AS_PARENT, above, name, parent.span,
                                    last_id(godot_attribute(header, STR("parent_id_path")))};
    scene_name_nodes(r, STR(""), literal_of(parent));
    if (known.is_new)
        define_node(r, node.path, godot_attribute(header, STR("name")));
    else
        scene_name_nodes(r, above, literal_of(godot_attribute(header, STR("name"))));
    known.is_at_or_below_instance = need(r, b, wanted);
    remember(r, b, node, known);
}

static void define_groups(struct reader *r, const struct statement *header)
{
    struct span list = godot_attribute(header, STR("groups")).span;

    for (size_t i = 0; span_is_set(list) && i < header->leaves.count; i++) {
        struct value leaf = header->leaves.items[i];

        if (leaf.span.start >= list.start && leaf.span.end <= list.end)
            godot_define_group(r, literal_of(leaf));
    }
}

void scene_add_node(struct reader *r, struct scene_builder *b, const struct statement *header,
                    int32_t instance)
{
    struct value name = godot_attribute(header, STR("name"));
    struct value type = godot_attribute(header, STR("type"));
    struct scene_node node = {STR(""), instance, last_id(godot_attribute(header, STR("unique_id"))),
                              type.text};
    bool is_new = instance != NO_INSTANCE || type.type;
    struct known_node known = {name.span, is_new};

    if (!name.type)
        godot_report(r, RULE_SCHEMA_ERROR, SEVERITY_ERROR, header->span, STR("name"),
                     "give it one, such as name=\"Node\"", "this node has no 'name'");
    define_groups(r, header);
    if (b->has_root)
        add_child(r, b, header, name.text, node, known);
    else
        add_root(r, b, header, node, known);
}

static bool is_unbound(const struct statement *connection)
{
    enum {
        CONNECT_APPEND_SOURCE_OBJECT = 16
    };

    return !godot_attribute(connection, STR("binds")).type &&
           !godot_attribute(connection, STR("unbinds")).type &&
           !(last_id(godot_attribute(connection, STR("flags"))) & CONNECT_APPEND_SOURCE_OBJECT);
}

void scene_add_connection(struct reader *r, struct scene_builder *b, const struct statement *header)
{
    static const struct {
        enum node_use use;
        struct str path, ids;
    } ends[] = {
        {NODE_AS_SENDER, STR_INIT("from"), STR_INIT("from_uid_path")},
        {NODE_AS_RECEIVER, STR_INIT("to"), STR_INIT("to_uid_path")},
    };
    uint32_t number = (uint32_t)(b->connections.count / COUNT_OF(ends)) + 1;

    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        struct value end = godot_attribute(header, ends[i].path);

        scene_name_nodes(r, STR(""), literal_of(end));
        LIST_ADD(r->arena, &b->connections,
                 (struct node_need){ends[i].use, scene_path_from(r->arena, STR(""), end.text),
                                    godot_attribute(header, STR("signal")).text, end.span,
                                    last_id(godot_attribute(header, ends[i].ids)), number});
    }
    struct str from = b->connections.items[b->connections.count - 2].path;
    struct str to = b->connections.items[b->connections.count - 1].path;
    struct literal signal = literal_of(godot_attribute(header, STR("signal")));
    struct literal method = literal_of(godot_attribute(header, STR("method")));
    scene_need_member(r, signal, (struct member_need){MEMBER_AS_SIGNAL, from, to, method.text});
    scene_need_member(
        r, method,
        (struct member_need){MEMBER_AS_HANDLER, to, from, signal.text, is_unbound(header)});
}

/* Most changes to a node of an instance concern nothing that we look at, and are dropped. */
static void keep_nodes(struct reader *r, struct scene_builder *b)
{
    struct str last_type = {0};
    size_t count = 0;

    for (size_t i = 0; i < b->nodes.count; i++) {
        struct scene_node node = b->nodes.items[i];

        if (!node.is_new && !node.script && !node.animations && !node.tile_set && !node.is_unique &&
            !node.values)
            continue;
        node.path = str_copy(r->keep, node.path);
        if (!str_eq(node.type, last_type))
            last_type = str_copy(r->keep, node.type);
        node.type = last_type;
        b->nodes.items[count++] = node;
    }
    b->nodes.count = count;
}

const struct scene *scene_finish(struct reader *r, struct scene_builder *b)
{
    struct scene *scene = ARENA_NEW(r->keep, struct scene);

    /* Signals are connected once every node is made, wherever the file lists them. */
    for (size_t i = 0; i < b->connections.count; i++)
        need(r, b, b->connections.items[i]);
    keep_nodes(r, b);
    *scene = (struct scene){
        arena_copy(r->keep, b->nodes.items, b->nodes.count, sizeof *b->nodes.items),
        arena_copy(r->keep, b->needs.items, b->needs.count, sizeof *b->needs.items),
        b->nodes.count,
        b->needs.count,
        str_copy(r->keep, b->root_name),
    };
    for (size_t i = 0; i < scene->need_count; i++)
        emit_reference(r, &(struct reference){.site = &needed_node,
                                              .key = {&godot_nodes, r->path, scene->needs[i].path},
                                              .span = scene->needs[i].span,
                                              .detail = &scene->needs[i]});
    return scene;
}
