/* The names under which an AnimationPlayer or an animated sprite knows its animations. */
#include "base/path.h"
#include "engines/godot/resolve.h"
#include "engines/godot/resource.h"
#include "engines/godot/scene_tree.h"

/* Animations whose names start alike: a library, a SpriteFrames, or in Godot 3 a single one. */
struct animation_source {
    struct str prefix;
    const str_list *names; /* null if they are in another file */
    int32_t reference;     /* to that file, as for an instance */
    const struct animation_source *next;
};

static void add_name(struct reader *r, str_list *names, struct str name)
{
    LIST_ADD(r->keep, names, str_copy(r->keep, name));
}

void animation_names_read_resource(struct resource *resource)
{
    const struct statement *s = &resource->text.statement;
    bool is_library = str_is(s->name, "_data") && str_is(resource->class_name, "AnimationLibrary");

    if (!is_library &&
        !(str_is(s->name, "animations") && str_is(resource->class_name, "SpriteFrames")))
        return;
    str_list *names = ARENA_NEW(resource->r->keep, str_list);
    for (size_t i = 0; i < s->leaves.count; i++) {
        const struct value *leaf = &s->leaves.items[i];

        if (leaf->is_key && is_library)
            add_name(resource->r, names, leaf->text);
        else if (leaf->is_key && str_is(leaf->text, "name") && i + 1 < s->leaves.count)
            add_name(resource->r, names, leaf[1].text);
    }
    if (resource->internal)
        resource->internal->animation_names = names;
    else
        godot_facts(resource->r)->animation_names = names;
}

static void add_source(struct reader *r, struct scene_node *node, struct animation_source source)
{
    source.next = node->animations;
    node->animations = arena_copy(r->keep, &source, 1, sizeof source);
}

static void add_resource(struct resource *resource, struct scene_node *node, struct str library,
                         struct value use)
{
    struct reader *r = resource->r;
    const struct declaration *declared = resource_declaration(resource, use);
    struct animation_source source = {
        library.len ? str_concat(r->keep, library, STR("/")) : STR(""),
        declared ? declared->animation_names : NULL,
        declared ? declared->reference : UNSEEN_INSTANCE,
    };

    add_source(r, node, source);
}

void animation_names_read_node(struct resource *resource, struct scene_node *node)
{
    const struct statement *s = &resource->text.statement;
    struct reader *r = resource->r;
    struct str name = s->name;

    if (str_take_prefix(&name, STR("anims/"))) {
        str_list *names = ARENA_NEW(r->keep, str_list);

        add_name(r, names, name);
        add_source(r, node, (struct animation_source){.names = names});
    } else if (str_take_prefix(&name, STR("libraries/"))) {
        add_resource(resource, node, name, s->value);
    } else if (str_is(name, "libraries")) {
        for (size_t i = 1; i < s->leaves.count; i++)
            if (!s->leaves.items[i].is_key)
                add_resource(resource, node, s->leaves.items[i - 1].text, s->leaves.items[i]);
    } else if (str_is(name, "sprite_frames") || str_is(name, "frames")) {
        add_resource(resource, node, STR(""), s->value);
    }
}

static const str_list *names_of(struct scene_tree *tree, const struct file *scene,
                                const struct animation_source *source)
{
    if (source->names || source->reference < 0)
        return source->names;
    return godot_facts_of(tree->view, scenes_index(tree, scene)->links[source->reference].to)
        ->animation_names;
}

bool scenes_list_animations(struct scene_tree *tree, struct found_node found, name_taker *take,
                            void *context)
{
    /* A player may add to what an inner scene has set, but a sprite's frames replace it. */
    if (!found.animated.node ||
        (found.has_changed_animations && !str_starts(found.type, STR("AnimatedSprite"))))
        return false;
    for (const struct animation_source *source = found.animated.node->animations; source;
         source = source->next) {
        const str_list *names = names_of(tree, found.animated.scene, source);

        if (!names)
            return false;
        for (size_t i = 0; i < names->count; i++) {
            if (scenes_is_spent(tree))
                return false;
            take(context,
                 source->prefix.len ? str_concat(tree->view->arena, source->prefix, names->items[i])
                                    : names->items[i],
                 NULL);
        }
    }
    return true;
}

bool node_plays_animations(struct found_node found)
{
    return str_starts(found.type, STR("AnimatedSprite")) || str_is(found.type, "AnimationPlayer");
}

struct search {
    struct str name;
    bool is_found;
};

static void compare(void *context, struct str name, const struct symbol *symbol)
{
    struct search *search = context;

    (void)symbol;
    search->is_found |= str_eq(name, search->name);
}

bool scenes_seek_animation(struct scene_tree *tree, struct found_node found, struct str name,
                           bool *is_found)
{
    struct search search = {name};
    bool is_known =
        node_plays_animations(found) && scenes_list_animations(tree, found, compare, &search);

    *is_found |= search.is_found;
    return is_known;
}
