/*
 * Handlers that have lost their connection. The editor drops one without a word when a node is
 * replaced or a merge goes wrong, and the method stays behind under the name that it was given.
 */
#include "base/path.h"
#include "engines/godot/classes.h"
#include "engines/godot/resolve.h"
#include "engines/godot/scene_tree.h"

enum {
    LONGEST_HANDLER = 200,
    MOST_PLACES = 8 /* of a script, that are searched for a sender */
};

/* `other._on_x`, or a string that does not follow `self`. */
static bool may_be_foreign(struct str before)
{
    if (str_ends(before, STR(".")))
        return !str_ends(before, STR("self.")) && !str_ends(before, STR("super."));
    return before.len && is_one_of(before.ptr[before.len - 1], "\"'") &&
           !str_ends(before, STR("self, \""));
}

bool godot_is_handler_name(struct str name)
{
    return str_starts(name, HANDLER_START) ||
           (str_starts(name, CSHARP_HANDLER_START) && is_capital(str_at(name, 2)));
}

static void read_mentions(struct reader *r, struct str source, struct str start,
                          struct str declarer)
{
    for (size_t at = 0; (at = str_find(source, at, start)) != NOT_FOUND;) {
        struct str before = str_slice(source, 0, at);

        while (is_word_byte(str_at(source, at)))
            at++;
        struct str word = str_slice(source, before.len, at);
        if (is_word_byte(str_at(before, before.len - 1)) || str_ends(before, declarer) ||
            !godot_is_handler_name(word))
            continue;
        struct godot_facts *facts = godot_facts(r);
        LIST_ADD(r->keep, may_be_foreign(before) ? &facts->foreign_handlers : &facts->own_handlers,
                 str_copy(r->keep, word));
    }
}

void godot_read_handler_mentions(struct reader *r, struct str source, bool is_csharp)
{
    read_mentions(r, source, HANDLER_START, is_csharp ? STR("void ") : STR("func "));
    read_mentions(r, source, CSHARP_HANDLER_START, STR("void "));
}

struct handler_search {
    struct scene_tree *tree;
    struct arena arena;
    struct map used; /* on an object that we do not know */
    /* By a name and a class: the class uses it; the class or an heir does. */
    struct index used_by_class, used_in_line;
    struct map connections, followed; /* by the method; those that were followed outwards */
    str_list used_starts;             /* of names that code puts together */
    struct index broken_connections;  /* by the scene and the signal */

    /* Of the handler in hand. */
    struct str handler, wanted;
    bool is_declared_whole; /* some script has a member that all of `wanted` names */
    struct node_place place;
    struct str sender, signal;
};

static uint64_t hash_use(const struct script_class *class, struct str name)
{
    return str_hash(name, hash_pointer(class));
}

/*
 * Many scripts have a handler of one name, so a use counts only for the class that it is made on.
 */
static void note_use(struct handler_search *s, const struct script_class *class, struct str name)
{
    if (!class || class->is_open || str_ends(name, STR("_"))) {
        if (map_add(&s->arena, &s->used, name) && str_ends(name, STR("_")))
            LIST_ADD(&s->arena, &s->used_starts, name);
        return;
    }
    index_add(&s->arena, &s->used_by_class, hash_use(class, name));
    for (; class; class = class->base)
        index_add(&s->arena, &s->used_in_line, hash_use(class, name));
}

struct connection {
    struct node_place place; /* of its receiver */
    const struct connection *next;
};

static enum presence note_connection(struct scene_tree *tree, struct node_place place,
                                     void *context)
{
    struct handler_search *s = context;

    note_use(s, scenes_find_node(tree, place).script, s->wanted);
    return ABSENT;
}

/* C# spells a signal in another case than its handler's name is searched in. */
static uint64_t hash_signal(struct arena *arena, const struct file *scene, struct str signal)
{
    return str_hash(godot_plain_name(arena, signal), hash_pointer(scene));
}

static void gather_connection(struct handler_search *s, const struct link *link)
{
    const struct member_need *need = link->reference->detail;

    s->wanted = link->reference->key.text;
    if (need && link->state == LINK_MISSING && need->use == MEMBER_AS_HANDLER)
        index_add(&s->arena, &s->broken_connections,
                  hash_signal(&s->arena, link->from, need->user));
    if (!need || !godot_is_handler_name(s->wanted))
        return;
    void **first = map_place(&s->arena, &s->connections, s->wanted);
    struct connection connection = {{link->from, need->node}, *first};
    *first = arena_copy(&s->arena, &connection, 1, sizeof connection);
    scenes_begin(s->tree);
    note_connection(s->tree, connection.place, s);
}

/* A scene that inherits or instances another may put another script on a connection's node. */
static void gather_in_outer_scenes(struct handler_search *s, struct str name)
{
    s->wanted = name;
    if (!map_add(&s->arena, &s->followed, name))
        return;
    for (const struct connection *c = map_get(&s->connections, name); c; c = c->next) {
        scenes_begin(s->tree);
        if (scenes_test_outer_scenes(s->tree, c->place, note_connection, s) != ABSENT)
            note_use(s, NULL, name);
    }
}

/*
 * False for a script that was not read, which may connect any handler. A scene that was not read
 * is no such doubt: the handler is named for a node of a scene that was, and is unconnected there.
 */
static bool gather_uses(struct handler_search *s, const struct file *file)
{
    const struct godot_facts *facts = godot_facts_of(s->tree->view, file);

    for (size_t i = 0; i < facts->foreign_handlers.count; i++)
        note_use(s, NULL, facts->foreign_handlers.items[i]);
    for (size_t i = 0; i < facts->own_handlers.count; i++)
        note_use(s, scenes_class_of_file(s->tree, file), facts->own_handlers.items[i]);
    for (const struct link *link = file->links; link && file->kind != KIND_SCRIPT;
         link = next_link(link))
        if (link_is_inner(link) && link->reference->key.space == &godot_members)
            gather_connection(s, link);
    return file->kind != KIND_SCRIPT || !file->unread;
}

static bool is_used(const struct handler_search *s, const struct script_class *class,
                    struct str name)
{
    for (size_t i = 0; i < s->used_starts.count; i++)
        if (str_starts(name, s->used_starts.items[i]))
            return true;
    if (index_has(&s->used_in_line, hash_use(class, name)))
        return true;
    for (; class; class = class->base)
        if (index_has(&s->used_by_class, hash_use(class, name)))
            return true;
    return map_get(&s->used, name);
}

static bool is_last_word(struct str rest)
{
    for (size_t i = 1; i < rest.len; i++)
        if (rest.ptr[i] != to_lower(rest.ptr[i]))
            return false;
    return true;
}

/*
 * Godot 3 keeps a node's spelling in a handler's name, and Godot 4 writes it in snake case. The
 * node may have gained a last word since, as "Save" does when it becomes "SaveButton".
 */
static bool take_node_name(struct str *text, struct str name)
{
    size_t at = 0;
    size_t last_word = 0; /* where the name's last word would start in the text */

    for (size_t i = 0; i < name.len; i++) {
        if (is_one_of(name.ptr[i], "_ "))
            continue;
        if (i && name.ptr[i] != to_lower(name.ptr[i]))
            last_word = is_last_word(str_skip(name, i)) ? at : 0;
        while (str_at(*text, at) == '_')
            at++;
        if (to_lower(str_at(*text, at++)) != to_lower(name.ptr[i])) {
            at = last_word;
            break;
        }
    }
    if (!at || str_at(*text, at) != '_')
        return false;
    *text = str_skip(*text, at + 1);
    return true;
}

/* "OnPlayerHit" becomes "_on_player_hit". A name that GDScript's editor gives stays as it is. */
static struct str snake_case(struct arena *arena, struct str name)
{
    char *bytes = arena_bytes(arena, 2 * name.len);
    size_t length = 0;

    if (str_starts(name, HANDLER_START))
        return name;
    for (size_t i = 0; i < name.len; i++) {
        if (is_capital(name.ptr[i]))
            bytes[length++] = '_';
        bytes[length++] = to_lower(name.ptr[i]);
    }
    return (struct str){bytes, length};
}

static void try_sender(void *context, struct str path, const struct file *scene,
                       const struct scene_node *node)
{
    struct handler_search *s = context;
    struct str name =
        path.len ? path_name(path) : scenes_index(s->tree, s->place.scene)->scene->root_name;
    struct str signal = s->wanted;
    bool is_named = take_node_name(&signal, name) ||
                    ((str_ends(name, STR("2D")) || str_ends(name, STR("3D"))) &&
                     take_node_name(&signal, str_slice(name, 0, name.len - 2)));

    (void)node;
    if (s->signal.len || (!is_named && scene != s->place.scene))
        return;
    if (!is_named && !str_eq(path, s->place.path) && !s->is_declared_whole)
        return;
    struct found_node found = scenes_find_node(s->tree, (struct node_place){s->place.scene, path});
    if (class_declaring(found.script, signal, SCRIPT_SIGNAL) ||
        class_declaring(found.script, godot_pascal_case(&s->arena, signal), SCRIPT_SIGNAL) ||
        ((is_named || str_eq(path, s->place.path)) &&
         engine_class_has(s->tree->view->settings, found.type, signal, true))) {
        s->sender = str_copy(&s->arena, name);
        s->signal = signal;
    }
}

static enum presence try_named_senders(struct scene_tree *tree, struct node_place place,
                                       void *context)
{
    struct handler_search *s = context;

    if (s->signal.len)
        return PRESENT;
    s->place = place;
    try_sender(s, STR(""), place.scene, NULL);
    scenes_visit_nodes(tree, place.scene, try_sender, s);
    return s->signal.len ? PRESENT : ABSENT;
}

/* A handler's name may fit no node, if that was renamed. The base still shows what it was for. */
static enum presence try_former_connection(struct scene_tree *tree, struct node_place place,
                                           void *context)
{
    struct handler_search *s = context;
    const struct file *scene = graph_former_file(tree->view->graph, place.scene);

    if (s->signal.len)
        return PRESENT;
    s->place = place;
    for (const struct link *link = scene ? scene->links : NULL; link && !scenes_is_spent(s->tree);
         link = next_link(link)) {
        if (!link->reference || link->reference->key.space != &godot_members ||
            !link->reference->detail || !str_eq(link->reference->key.text, s->handler))
            continue;
        const struct member_need *need = link->reference->detail;
        struct node_place sender = {s->place.scene, need->other_end};
        if (need->use == MEMBER_AS_HANDLER && str_eq(need->node, s->place.path) &&
            scenes_find_node(s->tree, sender).presence == PRESENT) {
            s->sender = sender.path.len ? path_name(sender.path)
                                        : scenes_index(s->tree, sender.scene)->scene->root_name;
            s->signal = need->user;
        }
    }
    return s->signal.len ? PRESENT : ABSENT;
}

/*
 * The sender may also be in a scene that instances the script's own, which then connects the two.
 */
static bool find_sender(struct handler_search *s, place_list places, place_test *test)
{
    for (size_t i = 0; i < places.count && i < MOST_PLACES && !s->signal.len; i++) {
        scenes_begin(s->tree);
        if (test(s->tree, places.items[i], s) == ABSENT)
            scenes_test_outer_scenes(s->tree, places.items[i], test, s);
    }
    /* A connection of that signal which leads nowhere is likely the one that was meant. */
    return s->signal.len &&
           !index_has(&s->broken_connections, hash_signal(&s->arena, s->place.scene, s->signal));
}

static void report(const struct handler_search *s, const struct file *file, struct handler handler,
                   const char *tie)
{
    const struct view *view = s->tree->view;
    struct finding finding = {
        .rule = RULE_UNCONNECTED_HANDLER,
        .path = file->entry->path,
        .span = handler.span,
        .target = handler.name,
        .message = str_format(view->arena,
                              "'%.*s' %s the signal '%.*s' of the node '%.*s', but "
                              "nothing connects it or calls it",
                              STR_ARG(handler.name), tie, STR_ARG(s->signal), STR_ARG(s->sender)),
    };

    finding_relate(
        view->arena, &finding,
        (struct related){s->place.scene->entry->path, WHOLE_FILE, STR("the node's scene")});
    view_report(view, &finding);
}

/* A source generator, such as AutoInject's, calls `OnReady` and its kin from `_Notification`. */
static bool may_be_called_by_generator(const struct script_class *class, struct str name)
{
    return str_among(name, "OnReady OnDraw OnVisibilityChanged OnResized OnThemeChanged "
                           "OnChildOrderChanged") &&
           class_declaring(class, STR("_Notification"), SCRIPT_METHOD);
}

static void check_handler(struct handler_search *s, const struct file *file, struct handler handler)
{
    const struct script_class *class = scenes_class_of_file(s->tree, file);

    if (handler.name.len > LONGEST_HANDLER || is_used(s, class, handler.name) ||
        may_be_called_by_generator(class, handler.name))
        return;
    gather_in_outer_scenes(s, handler.name);
    if (is_used(s, class, handler.name))
        return;
    scenes_gather(s->tree);
    place_list places = class->places;
    s->handler = handler.name;
    s->wanted = str_skip(snake_case(&s->arena, handler.name), HANDLER_START.len);
    s->is_declared_whole = project_declarers(s->tree, s->wanted) ||
                           project_declarers(s->tree, godot_pascal_case(&s->arena, s->wanted));
    s->signal = STR("");
    if (find_sender(s, places, try_named_senders))
        report(s, file, handler, "is named for");
    else if (s->tree->view->graph->base && find_sender(s, places, try_former_connection))
        report(s, file, handler, "was connected to");
}

void godot_check_handlers(const struct view *view)
{
    const struct graph *graph = view->graph;
    const struct godot_settings *settings = view->settings;
    struct handler_search s = {scenes_of(view)};
    bool sees_all = !settings->has_blind_spot || settings->is_standalone;

    for (size_t i = 0; sees_all && i < graph->files.count; i++)
        sees_all = gather_uses(&s, graph->files.items[i]);
    for (size_t i = 0; sees_all && i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];
        const struct godot_script *script =
            file->kind == KIND_SCRIPT ? godot_facts_of(view, file)->script : NULL;

        if (!script || script->is_malformed ||
            (!settings->is_standalone && godot_is_in_add_ons(settings, file->entry->path)))
            continue;
        for (size_t k = 0; k < script->handlers.count; k++)
            check_handler(&s, file, script->handlers.items[k]);
    }
    arena_free(&s.arena);
}
