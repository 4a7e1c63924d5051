/* From a file's bytes to the mapping that the engine would see (Yaml.cpp), and on by its role. */
#include "base/path.h"
#include "engines/sosage/project.h"
#include "engines/sosage/reading.h"

/* Up to here, comparing each key with the others is cheaper than a table. */
enum {
    FEW_KEYS = 16
};

static const struct node *refuse(struct reader *r, struct span span, struct str message,
                                 struct str help)
{
    emit_syntax_fault(r, &(struct syntax_fault){.span = span, .message = message, .help = help});
    return NULL;
}

static const struct node *read_root(struct reader *r)
{
    struct yaml_stream stream = read_yaml(r);

    if (!stream.documents)
        return NULL;
    if (span_is_set(stream.first_alias))
        return refuse(r, stream.first_alias,
                      STR("the engine drops aliases, and so misreads the keys and values after "
                          "this one"),
                      STR("write the value out in full"));
    const struct node *root = sosage_root_of(stream.documents);
    if (!root)
        return refuse(r, node_mark(node_item(stream.documents, 0)),
                      STR("this file has no keys, so the game crashes when it reads it"),
                      STR("write its content as 'key: value' lines"));
    for (size_t i = 0; i < node_length(stream.documents); i++)
        if (node_is_scalar(node_item(stream.documents, i)))
            return refuse(r, node_mark(node_item(stream.documents, i)),
                          STR("this YAML document has no keys, so the game crashes on it"),
                          STR("remove it, and the '---' that starts it"));
    return root;
}

static bool may_repeat_a_key(const struct node *map)
{
    if (map->count > FEW_KEYS)
        return true;
    for (size_t i = 1; i < map->count; i++)
        if (node_member(map, map->members[i].key->text) != &map->members[i])
            return true;
    return false;
}

static void check_keys(struct context *c, const struct node *node)
{
    bool is_suspect = node->type == NODE_MAP && may_repeat_a_key(node);
    struct map seen = {0};

    for (size_t i = 0; i < node->count; i++) {
        if (is_suspect)
            sosage_expect_new(c, &seen, node->members[i].key, "key", SEVERITY_WARNING);
        if (node->members[i].value->count)
            check_keys(c, node->members[i].value);
    }
}

/* An item's id is its name in a list: its path from the section's folder, less the extension. */
static void read_item_file(const struct visit *visit)
{
    struct context *c = context_of(visit);
    enum section section = c->r->role - ROLE_ITEM;
    struct str id = path_below(c->r->path, c->settings->folders[section]);

    id.len -= path_extension(id).len;
    sosage_read_item(visit, section, id, NULL);
}

static const struct shape *shape_for(enum layout layout, unsigned role)
{
    static const struct shape item_file = {.visit = read_item_file};
    static const struct shape *const shapes[ROLE_ITEM] = {
        [ROLE_INIT] = &sosage_init,
        [ROLE_LOCALE] = &sosage_locale,
        [ROLE_HINTS] = &sosage_hints,
        [ROLE_ROOM] = &sosage_room,
    };

    if (layout < LAYOUT_1_2)
        return layout == LAYOUT_0_1 ? sosage_first_layout(role) : NULL;
    return role < ROLE_ITEM ? shapes[role] : &item_file;
}

void sosage_read(struct reader *r)
{
    const struct node *root = read_root(r);

    if (!root)
        return;
    struct context c = {
        .r = r,
        .settings = r->settings,
        .notes = ARENA_NEW(r->keep, struct notes),
    };
    bool is_whole = c.settings->layout >= LAYOUT_1_2;
    struct schema_walk walk = {
        .reader = r,
        .context = &c,
        .version = c.settings->version,
        .warns_of_near_keys = true,
        .is_quiet = !is_whole,
        .accepts = sosage_accepts,
    };
    r->facts.detail = c.notes;
    if (is_whole)
        check_keys(&c, root);
    schema_walk(&walk, shape_for(c.settings->layout, r->role), root, "file");
}
