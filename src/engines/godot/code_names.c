/*
 * The signals, methods, animations and nodes that code names. Where the object is known, it is
 * asked. Otherwise a name is at fault only if nothing in the project or the engine has it.
 */
#include "base/path.h"
#include "engines/godot/classes.h"
#include "engines/godot/node_walk.h"
#include "engines/godot/resolve.h"

struct question {
    const struct link *link;
    const struct code_name *use;
    struct receiver receiver;
    struct str name;
    unsigned effects; /* of the script that asks */
    bool has_animation;
    bool is_doubtful;            /* an object lacks it, as far as we can see */
    struct found_node last_node; /* that was asked */

    /* The first node that lacks it. */
    struct node_place place;
    struct found_node node;
};

static const struct {
    const char *noun, *effect, *help;
} wordings[] = {
    [NAME_OF_SIGNAL] = {"signal", "this call fails",
                        "write the signal's present name, or declare it again"},
    [NAME_OF_METHOD] = {"method", "nothing is called",
                        "write the method's present name, or write the method again"},
    [NAME_OF_MEMBER] = {"method or property", "this line fails if it runs",
                        "write its present name, or attach the script that has it"},
    [NAME_OF_FUNCTION] = {"function", "it does not compile",
                          "write the function's present name, or write the function again"},
    [NAME_OF_ANIMATION] = {"animation", "nothing plays",
                           "write the animation's present name, or add the animation again"},
    [NAME_OF_NODE] = {"node", "this variable is null", "write the node's present name"},
    [NAME_OF_PATH] = {"node", "this is null",
                      "write the node's present path, or use get_node_or_null if it may be absent"},
};

/* A script's `_get` answers to any name, and C# gives the engine members that we do not list. */
static bool lists_all_members(const struct script_class *class)
{
    if (class && (class->is_open || class->effects & (ADDS_SIGNALS | SETS_SCRIPTS) ||
                  class_declaring(class, STR("_get"), SCRIPT_METHOD) ||
                  class_declaring(class, STR("_set"), SCRIPT_METHOD)))
        return false;
    for (; class; class = class->base)
        if (class->script->is_csharp)
            return false;
    return true;
}

static struct str type_of(struct found_node node)
{
    return node.type.len || !node.script ? node.type : node.script->native;
}

static enum presence ask_for_member(struct scene_tree *tree, struct found_node node,
                                    struct question *q)
{
    const struct godot_settings *settings = tree->view->settings;
    struct str type = type_of(node);

    if (class_declaring(node.script, q->name, ANY_MEMBER) ||
        (q->use->kind == NAME_OF_SIGNAL && engine_class_has(settings, type, q->name, true)))
        return PRESENT;
    q->is_doubtful = q->receiver.kind != RECEIVER_TYPED && !(node.script && node.script->is_open);
    if (!lists_all_members(node.script) || q->effects & (ADDS_SIGNALS | SETS_SCRIPTS) ||
        !(q->use->kind == NAME_OF_SIGNAL ? engine_class_is(settings, type, STR("Object"))
                                         : engine_lists_members_of(settings, type)) ||
        engine_may_have_constant(settings, type, q->name) ||
        !engine_class_is_current(settings, type))
        return UNKNOWN;
    return !node.script && project_sets_scripts_in(tree, q->link->from) &&
                   code_may_attach(tree, q->name)
               ? UNKNOWN
               : ABSENT;
}

/*
 * Those of the scripts that have the node at hand: its own, its neighbours', and the one that asks.
 */
static unsigned effects_near(struct scene_tree *tree, struct node_place place,
                             struct found_node node, const struct question *q)
{
    const struct file *scenes[] = {place.scene, node.animated.scene};
    unsigned effects = q->effects;

    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        effects |= scenes_effects_in(tree, scenes[i]);
    return effects;
}

static enum presence ask_for_animation(struct scene_tree *tree, struct node_place place,
                                       struct found_node node, struct question *q)
{
    bool is_sprite = str_starts(node.type, STR("AnimatedSprite"));

    if (!scenes_seek_animation(tree, node, q->name, &q->has_animation))
        return UNKNOWN;
    if (q->has_animation)
        return PRESENT;
    q->is_doubtful = true;
    return effects_near(tree, place, node, q) & (is_sprite ? SETS_FRAMES : ADDS_ANIMATIONS) ||
                   (node.script && (node.script->is_open ||
                                    class_declaring(node.script, STR("play"), SCRIPT_METHOD)))
               ? UNKNOWN
               : ABSENT;
}

static enum presence ask_for_path(struct scene_tree *tree, struct node_place place,
                                  const struct question *q)
{
    struct walk walk = {q->name, .is_late = true};

    if (!scenes_index(tree, place.scene) || str_starts(q->name, STR("/")))
        return UNKNOWN;
    enum presence presence = walk_follow(tree, place, &walk);
    if (walk.leaves_scene)
        return UNKNOWN;
    return presence == ABSENT && walk_may_be_mended_by_code(tree, place, &walk, q->effects)
               ? UNKNOWN
               : presence;
}

static enum presence ask_object(struct scene_tree *tree, struct node_place place,
                                struct found_node node, void *context)
{
    struct question *q = context;

    q->last_node = node;
    q->is_doubtful = false;
    if (!q->place.scene) {
        q->place = place;
        q->node = node;
    }
    if (q->use->kind == NAME_OF_PATH)
        return ask_for_path(tree, place, q);
    if (q->use->kind == NAME_OF_ANIMATION)
        return ask_for_animation(tree, place, node, q);
    return q->use->kind == NAME_OF_NODE ? UNKNOWN : ask_for_member(tree, node, q);
}

/*
 * Gives PRESENT, which ends the search, for an object that had the name in the base and lacks it.
 */
static enum presence ask_for_loss(struct scene_tree *tree, struct node_place place,
                                  struct found_node node, void *context)
{
    struct question *q = context;
    struct question now = *q;
    struct question then = *q;
    struct node_place former = place;

    if (ask_object(tree, place, node, &now) != ABSENT)
        return ABSENT;
    struct scene_tree *base = scenes_in_base(tree, &former);
    if (!base || ask_object(base, former, scenes_find_node(base, former), &then) != PRESENT)
        return ABSENT;
    q->place = place;
    q->node = node;
    return PRESENT;
}

/* The first name of a path from the tree's root says whose nodes the rest names. */
static struct question question_at(struct scene_tree *tree, const struct link *link)
{
    const struct code_name *use = link->reference->detail;
    struct question q = {link, use, scenes_follow_member(tree, link, use->receiver),
                         link->reference->key.text,
                         scenes_class(tree, link->from, use->script)->effects};

    if (use->kind != NAME_OF_PATH)
        return q;
    q.name = str_slice(q.name, 0, str_find_char(q.name, 0, ':'));
    if (str_take_prefix(&q.name, STR("/root/")))
        q.receiver = (struct receiver){RECEIVER_TREE};
    if (q.receiver.kind == RECEIVER_TREE && !q.receiver.path.len)
        q.receiver.path = str_split(&q.name, '/');
    return q;
}

/* The table has the methods of nodes only, and no other class has one that starts so. */
static bool may_be_unlisted_method(struct scene_tree *tree, const struct question *q)
{
    if (q->use->is_on_node || str_starts(q->name, HANDLER_START) || str_starts(q->name, STR("on_")))
        return false;
    const struct script_class *class = scenes_class(tree, q->link->from, q->use->script);
    return q->receiver.kind != RECEIVER_OWN || q->receiver.path.len || class->is_open ||
           !engine_class_is(tree->view->settings, class->native, STR("Node"));
}

/* The first name in the path that no node has, or the first "Parent/Child" that no scene has. */
static struct str find_unknown_node(struct scene_tree *tree, struct str path)
{
    path = str_slice(path, 0, str_find_char(path, 0, ':'));
    str_take_prefix(&path, STR("/root"));
    for (struct str parent = {0}; path.len;) {
        struct str segment = str_split(&path, '/');
        struct str name = node_name_of(segment);

        if (is_letter(str_at(name, 0)) && !project_has_node(tree, name))
            return name;
        if (is_letter(str_at(parent, 0)) && is_letter(str_at(segment, 0)) &&
            !project_has_child(tree, parent, name))
            return (struct str){parent.ptr, parent.len + 1 + name.len};
        parent = name;
    }
    return STR("");
}

/* An extension that is installed apart may bring it. */
static bool is_of_unknown_class(const struct view *view, struct receiver receiver)
{
    return receiver.kind == RECEIVER_TYPED &&
           !engine_class_named(view->settings, receiver.name).name.len &&
           !graph_lookup(view->graph, (struct key){&godot_classes, .text = receiver.name});
}

/* Whether something that we cannot see into may have the signal or method. */
static bool may_be_unseen(struct scene_tree *tree, const struct question *q)
{
    if (project_has_unseen_classes(tree) || is_of_unknown_class(tree->view, q->receiver) ||
        !engine_classes_are_current(tree->view->settings) ||
        !engine_class_is_current(tree->view->settings, type_of(q->last_node)))
        return true;
    return q->use->kind == NAME_OF_SIGNAL
               ? project_effects(tree, false) & (ADDS_SIGNALS | USES_NATIVE_CLASSES)
               : may_be_unlisted_method(tree, q);
}

static struct explanation explain_nowhere(const struct view *view, enum code_name_kind kind,
                                          struct str name)
{
    return (struct explanation){
        .message = str_format(view->arena, "%s has a %s '%.*s', so %s",
                              kind == NAME_OF_NODE || kind == NAME_OF_PATH
                                  ? "no scene"
                                  : "neither a script nor the engine",
                              wordings[kind].noun, STR_ARG(name), wordings[kind].effect),
        .help = str_from(wordings[kind].help),
    };
}

/*
 * An add-on may name nodes of the game that uses it, or an autoload that it is yet to add. Code
 * often numbers the nodes that it makes, or names them from data and then asks their parent for
 * them.
 */
static struct resolution resolve_node_anywhere(struct scene_tree *tree, const struct question *q)
{
    struct str written = q->link->reference->key.text;
    bool is_path = q->use->kind == NAME_OF_PATH;
    struct str name = is_path ? find_unknown_node(tree, written) : written;

    if (is_path ? !name.len : project_has_node(tree, name))
        return (struct resolution){LINK_FOUND};
    if (project_has_unread_scene(tree) ||
        (is_path && godot_is_in_add_ons(tree->view->settings, q->link->from->entry->path)))
        return (struct resolution){LINK_PROVIDED};
    struct explanation why = explain_nowhere(tree->view, q->use->kind, name);
    bool may_be_computed = is_path && !str_contains(written, STR("/")) &&
                           project_effects(tree, false) & COMPUTES_NODE_NAMES;
    return may_be_computed || project_has_model(tree)
               ? resolved_in_doubt(tree->view, &why)
               : resolved_as(tree->view, q->link, LINK_MISSING, &why);
}

static struct resolution resolve_member_anywhere(struct scene_tree *tree, const struct question *q)
{
    if (project_declares(tree, q->name))
        return (struct resolution){LINK_FOUND};
    if (engine_has_member(tree->view->settings, q->name) || project_has_lost_script(tree))
        return (struct resolution){LINK_PROVIDED};
    struct explanation why = explain_nowhere(tree->view, q->use->kind, q->name);
    return may_be_unseen(tree, q) ? resolved_in_doubt(tree->view, &why)
                                  : resolved_as(tree->view, q->link, LINK_MISSING, &why);
}

static struct explanation explain_on_object(const struct view *view, const struct question *q)
{
    const struct scene *scene = godot_facts_of(view, q->place.scene)->scene;
    struct str file = q->place.scene->entry->name;
    struct str object =
        scene ? str_format(view->arena, "the node '%.*s' in '%.*s'",
                           STR_ARG(scene_node_label(scene, q->place.path)), STR_ARG(file))
              : str_format(view->arena, "the script '%.*s'", STR_ARG(file));
    bool is_constant = q->use->kind == NAME_OF_MEMBER && is_capital(q->name.ptr[0]);
    struct explanation why = {
        .message = str_format(view->arena, "%s has no %s '%.*s', so %s", object.ptr,
                              is_constant ? "constant or property" : wordings[q->use->kind].noun,
                              STR_ARG(q->name), wordings[q->use->kind].effect),
        .help = str_from(wordings[q->use->kind].help),
        .related = {{q->place.scene->entry->path, WHOLE_FILE,
                     scene ? STR("the node's scene") : STR("the script")}},
    };

    if (scene && q->node.script && q->node.script->file && q->node.script->file != q->link->from &&
        q->use->kind != NAME_OF_PATH && q->use->kind != NAME_OF_ANIMATION)
        why.related[1] = (struct related){q->node.script->file->entry->path, WHOLE_FILE,
                                          STR("the node's script")};
    return why;
}

/* For a signal that its object has, and that code connects to a method of its own. */
static struct resolution check_connection(struct scene_tree *tree, const struct question *q)
{
    const struct script_class *class = scenes_class(tree, q->link->from, q->use->script);
    struct explanation why;

    if (scenes_is_handler_unfit(tree, q->last_node, q->name, class, q->use->handler, &why) ||
        (q->place.scene && scenes_is_connected_twice(tree, q->link, q->place, &why)))
        return resolved_as(tree->view, q->link, LINK_MISSING, &why);
    return (struct resolution){LINK_FOUND};
}

static struct resolution resolve_on_all_objects(const struct view *view, struct question q)
{
    struct scene_tree *tree = scenes_of(view);
    const struct link *link = q.link;
    enum code_name_kind kind = q.use->kind;
    enum presence presence = scenes_ask_receiver(tree, link, q.receiver, ask_object, &q);
    struct resolution answer = {LINK_PROVIDED};
    struct explanation why;

    if (presence == PRESENT)
        return q.use->handler.len ? check_connection(tree, &q) : (struct resolution){LINK_FOUND};
    if (presence == UNKNOWN && (kind == NAME_OF_NODE || kind == NAME_OF_PATH))
        return resolve_node_anywhere(tree, &q);
    if (presence == UNKNOWN && kind == NAME_OF_ANIMATION && !q.is_doubtful)
        return scenes_resolve_loose_animation(tree, link);
    if (presence == UNKNOWN && (kind == NAME_OF_SIGNAL || kind == NAME_OF_METHOD) &&
        q.receiver.kind != RECEIVER_SELF)
        answer = resolve_member_anywhere(tree, &q);
    if (presence == UNKNOWN && (answer.state == LINK_MISSING || !q.is_doubtful))
        return answer;
    why = explain_on_object(view, &q);
    return presence == ABSENT ? resolved_as(view, link, LINK_MISSING, &why)
                              : resolved_in_doubt(view, &why);
}

/* A scene whose root has the autoload's name would otherwise pass for it. */
static bool is_below_lost_autoload(const struct view *view, const struct question *q)
{
    struct str path = q->receiver.path;
    struct key autoload = {&godot_autoloads, .text = str_split(&path, '/')};

    return q->use->kind == NAME_OF_PATH && q->receiver.kind == RECEIVER_TREE &&
           graph_lookup(view->graph->base, autoload) && !graph_lookup(view->graph, autoload);
}

/* Under --since, one object that had the name and has lost it is enough. */
static struct resolution resolve_code_name(const struct view *view, const struct link *link)
{
    struct question q = question_at(scenes_of(view), link);
    struct resolution answer = resolve_on_all_objects(view, q);

    if (answer.state == LINK_MISSING || !view->graph->base)
        return answer;
    if (is_below_lost_autoload(view, &q))
        return resolved_as(
            view, link, LINK_MISSING,
            &(struct explanation){
                .message = str_format(view->arena,
                                      "the autoload that '%.*s' starts at is gone, so this is null",
                                      STR_ARG(link->reference->key.text)),
                .doubt = "a scene or code may now put a node of that name there",
                .help = STR(
                    "write the autoload's present name, or add it again in the project's settings"),
                .has_known_cause = true});
    if (q.receiver.kind == RECEIVER_OWN)
        scenes_ask_receiver(scenes_of(view), link, q.receiver, ask_for_loss, &q);
    if (!q.place.scene)
        return answer;
    struct explanation why = explain_on_object(view, &q);
    why.doubt = LOST_BY_ONE_SCENE;
    return resolved_as(view, link, LINK_MISSING, &why);
}

/* What the object has is the likeliest to be meant, or else what the script's own class has. */
static bool list_names(const struct view *view, const struct link *link, name_taker *take,
                       void *context)
{
    static const unsigned kinds[COUNT_OF(wordings)] = {
        [NAME_OF_SIGNAL] = SCRIPT_SIGNAL,
        [NAME_OF_METHOD] = SCRIPT_METHOD,
        [NAME_OF_MEMBER] = ANY_MEMBER,
        [NAME_OF_FUNCTION] = SCRIPT_METHOD,
    };
    struct scene_tree *tree = scenes_of(view);
    struct question q = question_at(tree, link);

    scenes_ask_receiver(tree, link, q.receiver, ask_object, &q);
    scenes_begin(tree);
    if (q.use->kind == NAME_OF_ANIMATION)
        scenes_list_animations(tree, q.node, take, context);
    for (const struct script_class *class =
             q.place.scene ? q.node.script : scenes_class(tree, link->from, q.use->script);
         class && class->script; class = class->base)
        for (size_t i = 0; i < class->script->members.count; i++)
            if (class->script->members.items[i].kind & kinds[q.use->kind])
                take(context, class->script->members.items[i].name, NULL);
    return true;
}

const struct space godot_code_names = {
    .noun = "member",
    .missing_rule = RULE_UNDEFINED_ID,
    .is_inner = true,
    .resolve = resolve_code_name,
    .resolves_last = true,
    .list_names = list_names,
};
