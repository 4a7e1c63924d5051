/* Finds the nodes that a receiver in code may be, and puts one question to all of them. */
#include "base/path.h"
#include "engines/godot/classes.h"
#include "engines/godot/node_walk.h"
#include "engines/godot/resolve.h"

struct inquiry {
    struct receiver receiver;
    object_test *test;
    void *context;
    bool was_asked;
};

/* A node that is not there has a finding of its own, and a derived scene may still have it. */
static enum presence ask_from(struct scene_tree *tree, struct node_place place, void *context)
{
    struct inquiry *inquiry = context;
    struct walk walk = {.path = inquiry->receiver.path};
    enum presence presence = walk_follow(tree, place, &walk);

    if (walk.leaves_scene)
        return walk_may_leave_to_anywhere(tree, place.scene) ? UNKNOWN : ABSENT;
    if (presence != PRESENT)
        return presence;
    if (walk.found.presence != PRESENT || code_gives_name(tree, path_name(walk.end.path)))
        return UNKNOWN;
    inquiry->was_asked = true;
    return inquiry->test(tree, walk.end, walk.found, inquiry->context);
}

/* Code may run on only some of a script's nodes, so it is at fault only if it fails on all. */
static enum presence ask_from_each(struct scene_tree *tree, place_list places,
                                   struct inquiry *inquiry)
{
    enum presence presence = ABSENT;

    for (size_t i = 0; i < places.count && presence == ABSENT; i++) {
        scenes_begin(tree);
        presence = ask_from(tree, places.items[i], inquiry);
        if (presence == ABSENT)
            presence = scenes_test_outer_scenes(tree, places.items[i], ask_from, inquiry);
    }
    return presence;
}

static enum presence ask_class(struct scene_tree *tree, const struct file *script,
                               struct inquiry *inquiry)
{
    if (!script)
        return UNKNOWN;
    struct found_node node = {PRESENT, .script = scenes_class_of_file(tree, script)};

    inquiry->was_asked = true;
    return inquiry->test(tree, (struct node_place){script}, node, inquiry->context);
}

static enum presence ask_root_of(struct scene_tree *tree, const struct file *file,
                                 struct inquiry *inquiry)
{
    struct node_place root = {file};

    if (scenes_index(tree, file))
        return path_escapes(inquiry->receiver.path) ? UNKNOWN : ask_from(tree, root, inquiry);
    if (!file || file->kind != KIND_SCRIPT || inquiry->receiver.path.len)
        return UNKNOWN;
    return ask_class(tree, file, inquiry);
}

/* The target of the file's first reference that ends after `offset`. */
static const struct file *target_after(struct scene_tree *tree, const struct file *file,
                                       uint32_t offset)
{
    const struct link *best = NULL;

    for (const struct link *link = file->links; link; link = next_link(link)) {
        if (scenes_is_spent(tree))
            return NULL;
        if (link->reference && !link_is_inner(link) && link->reference->span.end > offset &&
            (!best || link->reference->span.end < best->reference->span.end))
            best = link;
    }
    return best && best->state == LINK_FOUND ? best->to : NULL;
}

const struct file *scenes_autoload_file(struct scene_tree *tree, const struct symbol *autoload)
{
    const struct file *file = index_get(&tree->autoloads, hash_pointer(autoload), NULL, NULL);

    if (!file && !autoload->next &&
        (file = target_after(tree, autoload->file, autoload->definition->span.end)))
        *index_place(tree->view->arena, &tree->autoloads, hash_pointer(autoload), NULL, NULL) =
            (void *)file;
    return file;
}

static enum presence ask_autoload(struct scene_tree *tree, struct str name, struct inquiry *inquiry)
{
    const struct symbol *autoload =
        graph_lookup(tree->view->graph, (struct key){&godot_autoloads, .text = name});

    if (!autoload && inquiry->receiver.kind == RECEIVER_GLOBAL && !inquiry->receiver.path.len)
        return ask_class(tree, script_of_class_name(tree->view, name), inquiry);
    return autoload ? ask_root_of(tree, scenes_autoload_file(tree, autoload), inquiry) : UNKNOWN;
}

/* A child of the tree's root is an autoload, or the root of whichever scene has that name. */
static enum presence ask_in_tree(struct scene_tree *tree, struct inquiry *inquiry)
{
    struct str name = str_split(&inquiry->receiver.path, '/');

    if (graph_lookup(tree->view->graph, (struct key){&godot_autoloads, .text = name}))
        return ask_autoload(tree, name, inquiry);
    if (code_gives_name(tree, name))
        return UNKNOWN;
    return ask_from_each(tree, project_scenes_named(tree, name), inquiry);
}

/* Inner classes are not linked to their bases, so any of them may be an heir. */
static bool may_be_heir(struct scene_tree *tree, const struct declarer *declarer,
                        const struct file *base)
{
    const struct script_class *class = scenes_class(tree, declarer->file, declarer->script);

    return class->is_open || declarer->kind == SCRIPT_INNER || class_extends(class, base);
}

/* The object may be of a derived class, or be a node of a class derived from the script's. */
static enum presence ask_with_heirs(struct scene_tree *tree, const struct file *named,
                                    struct str member, struct inquiry *inquiry)
{
    const struct view *view = tree->view;
    enum presence presence = ask_class(tree, named, inquiry);

    if (presence != ABSENT)
        return presence;
    /* The class's name is among the members if an inner class extends it. */
    if (engine_has_member(view->settings, member) || project_declares(tree, inquiry->receiver.name))
        return UNKNOWN;
    for (const struct declarer *d = project_declarers(tree, member); d; d = d->next)
        if (scenes_is_spent(tree) || may_be_heir(tree, d, named))
            return UNKNOWN;
    return ABSENT;
}

struct variable_search {
    struct str name, class;
};

/* Stops at the first object that has the variable. */
static enum presence find_variable(struct scene_tree *tree, struct node_place place,
                                   struct found_node node, void *context)
{
    const unsigned kinds = SCRIPT_EXPORT | SCRIPT_VARIABLE;
    struct variable_search *search = context;
    const struct script_class *class = class_declaring(node.script, search->name, kinds);

    (void)tree;
    (void)place;
    if (class)
        search->class = script_member_named(class->script, search->name, kinds)->class;
    return class ? PRESENT : UNKNOWN;
}

struct receiver scenes_follow_member(struct scene_tree *tree, const struct link *link,
                                     struct receiver receiver)
{
    struct variable_search search = {receiver.member};

    if (receiver.variable && project_assigns(tree, receiver.variable))
        return (struct receiver){RECEIVER_UNKNOWN};
    if (!receiver.member.len)
        return receiver;
    scenes_ask_receiver(tree, link, receiver, find_variable, &search);
    return (struct receiver){search.class.len ? RECEIVER_TYPED : RECEIVER_UNKNOWN,
                             .name = search.class};
}

enum presence scenes_ask_receiver(struct scene_tree *tree, const struct link *link,
                                  struct receiver receiver, object_test *test, void *context)
{
    const struct code_name *use = link->reference->detail;
    const struct script_class *class = scenes_class(tree, link->from, use->script);
    struct inquiry inquiry = {receiver, test, context};
    enum presence presence = UNKNOWN;

    scenes_gather(tree);
    scenes_begin(tree);
    /* A script that no scene has is made by code, or is a base or a part of an add-on. */
    if (receiver.kind == RECEIVER_OWN && !class->places.count && !receiver.path.len &&
        use->kind == NAME_OF_SIGNAL && link->from->kind == KIND_SCRIPT)
        presence = ask_with_heirs(tree, link->from, link->reference->key.text, &inquiry);
    else if (receiver.kind == RECEIVER_OWN)
        presence = ask_from_each(tree, class->places, &inquiry);
    else if (receiver.kind == RECEIVER_SELF && link->from->kind == KIND_SCRIPT)
        presence = ask_class(tree, link->from, &inquiry);
    else if (receiver.kind == RECEIVER_TREE)
        presence = ask_in_tree(tree, &inquiry);
    else if (receiver.kind == RECEIVER_INSTANCE)
        presence =
            ask_root_of(tree, target_after(tree, link->from, receiver.scene.start), &inquiry);
    else if (receiver.kind == RECEIVER_TYPED)
        presence = ask_with_heirs(tree, script_of_class_name(tree->view, receiver.name),
                                  link->reference->key.text, &inquiry);
    else if (receiver.kind == RECEIVER_GLOBAL && !class->is_open &&
             !class_declaring(class, receiver.name, ANY_MEMBER))
        presence = ask_autoload(tree, receiver.name, &inquiry);
    return presence == ABSENT && !inquiry.was_asked ? UNKNOWN : presence;
}
