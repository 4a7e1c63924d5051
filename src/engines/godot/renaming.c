/*
 * Whether a node, a member or a class can be renamed whole. Code can reach a name in more ways than
 * we follow, so the project is searched for the word, and each place must be one that we
 * understand.
 */
#include "base/path.h"
#include "engines/godot/classes.h"
#include "engines/godot/resolve.h"
#include "engines/godot/scene_tree.h"
#include "tree/content.h"

struct rename_search {
    const struct view *view;
    const struct symbol *symbol;
    struct str name, new_name;
    struct arena scratch;
};

void scenes_note_shared(struct scene_tree *tree, const struct symbol *a, const struct symbol *b)
{
    if (!a || !b || a == b)
        return;
    index_add(tree->view->arena, &tree->shared, hash_pointer(a));
    index_add(tree->view->arena, &tree->shared, hash_pointer(b));
}

static bool is_node(const struct symbol *symbol)
{
    return symbol->definition->key.space == &godot_nodes;
}

static size_t find_word(struct str text, size_t from, struct str word)
{
    size_t at = from;

    while ((at = str_find(text, at, word)) != NOT_FOUND &&
           ((at && is_word_byte(text.ptr[at - 1])) || is_word_byte(str_at(text, at + word.len))))
        at++;
    return at;
}

/* Whether the place is a definition, or surely a reference to one: to ours or to another. */
static bool is_understood(const struct reading *reading, size_t at)
{
    const struct facts *facts = reading->facts;

    for (size_t i = 0; facts && i < facts->definition_count; i++)
        if (!facts->definitions[i].is_assumed && facts->definitions[i].span.start <= at &&
            at < facts->definitions[i].span.end)
            return true;
    for (size_t i = 0; facts && i < facts->reference_count; i++) {
        const struct link *link = &reading->links[i];
        struct fallback first = first_key(link->reference);

        if (link->site == &godot_guessed_site)
            continue;
        for (const struct fallback *key = &first; key; key = key->next)
            if (key->span.start <= at && at < key->span.end && (link->symbol || link->to))
                return true;
    }
    return false;
}

/* In code, a node is named only in a string or a path. A comment names nothing. */
static bool may_be_use_in_code(const struct rename_search *s, struct code code, size_t at)
{
    const struct token *token = code.tokens;

    while (token && token->type != TOKEN_END && token->span.end <= at)
        token++;
    if (!token)
        return true;
    if (token->type == TOKEN_END || token->span.start > at)
        return false;
    return token->type != TOKEN_WORD || !is_node(s->symbol) ||
           (token != code.tokens && token[-1].type == TOKEN_SIGN &&
            is_one_of(token[-1].text.ptr[0], "$%/"));
}

/* A class of the engine and a text to show are no uses, though nodes are often named after them. */
static bool may_be_use_in_scene(struct str text, size_t at)
{
    struct str before = str_slice(text, 0, at);
    size_t line = str_find_last(before, '\n');
    struct str start = str_skip(before, line == NOT_FOUND ? 0 : line + 1);

    return !str_ends(start, STR(" type=\"")) && !str_starts(start, STR("text = \""));
}

static struct str describe_place(const struct rename_search *s, const struct file *file,
                                 struct str text, size_t at, const char *fault)
{
    size_t line = 1;

    for (size_t i = 0; i < at; i++)
        line += text.ptr[i] == '\n';
    return str_format(s->view->arena, "%.*s:%zu %s",
                      STR_ARG(view_show_path(s->view, file->entry->path)), line, fault);
}

static bool uses_symbol(const struct reading *reading, const struct symbol *symbol)
{
    for (size_t i = 0; reading->facts && i < reading->facts->reference_count; i++)
        if (reading->links[i].symbol == symbol)
            return true;
    return reading->file == symbol->file;
}

static struct str search_file(struct rename_search *s, const struct reading *reading)
{
    bool is_code = reading->role == GODOT_SCRIPT || reading->role == GODOT_CSHARP;
    struct str text = content_text(&s->scratch, s->view->graph->tree, reading->file->entry);
    size_t at = find_word(text, 0, s->name);
    struct code code = {0};

    if (is_code && at != NOT_FOUND)
        code = code_scan(&s->scratch, text,
                         reading->role == GODOT_CSHARP ? LANGUAGE_CSHARP : LANGUAGE_GDSCRIPT);
    for (; at != NOT_FOUND; at = find_word(text, at + 1, s->name))
        if ((is_code ? may_be_use_in_code(s, code, at) : may_be_use_in_scene(text, at)) &&
            !is_understood(reading, at))
            return describe_place(s, reading->file, text, at,
                                  "may use it in a way that assetlint cannot follow");
    at = is_code && s->new_name.len && !is_node(s->symbol) && uses_symbol(reading, s->symbol)
             ? find_word(text, 0, s->new_name)
             : NOT_FOUND;
    return at == NOT_FOUND ? STR("")
                           : describe_place(s, reading->file, text, at, "has the new name already");
}

static struct str search_project(struct rename_search *s)
{
    const struct graph *graph = s->view->graph;
    struct str reason = {0};

    for (size_t i = 0; i < graph->readings.count && !reason.len; i++) {
        const struct reading *reading = graph->readings.items[i];
        const struct file *file = reading->file;
        unsigned role = reading->part == s->view->part ? reading->role : ROLE_NONE;

        if (role == GODOT_SCRIPT || role == GODOT_CSHARP || role == GODOT_TEXT_RESOURCE ||
            role == GODOT_DATA)
            reason = search_file(s, reading);
        else if (role == GODOT_BINARY_RESOURCE &&
                 path_has_extension(file->entry->name, ".scn .anim"))
            reason = str_format(s->view->arena, "'%.*s' is binary, and may use it",
                                STR_ARG(view_show_path(s->view, file->entry->path)));
        arena_reset(&s->scratch);
    }
    return reason;
}

static bool extends(const struct script_class *class, const struct script_class *base)
{
    while (class && class != base)
        class = class->base;
    return class;
}

/*
 * The engine calls its own methods by name, and a member of a base or an heir is the same member.
 */
static struct str check_member(const struct rename_search *s, struct str name)
{
    struct scene_tree *tree = scenes_of(s->view);
    const struct script_class *class = scenes_class_of_file(tree, s->symbol->file);
    const struct godot_settings *settings = s->view->settings;

    if (class->is_open || class->script->is_csharp)
        return STR("only members of GDScript whose bases are all known are renamed");
    /* The table has the methods of nodes only, and those that the engine calls start with `_`. */
    if (engine_class_has(settings, class->native, name, false) ||
        engine_class_has(settings, class->native, name, true) ||
        str_among(name, "_init _static_init _notification _get _set _to_string _get_property_list "
                        "_validate_property _property_can_revert _property_get_revert") ||
        (str_starts(name, STR("_")) && !engine_class_is(settings, class->native, STR("Node"))))
        return str_format(s->view->arena, "the engine's class may have a member '%.*s' too",
                          STR_ARG(name));
    for (size_t i = 0; i < s->view->graph->symbols.count; i++) {
        const struct symbol *other = s->view->graph->symbols.items[i];

        if (other == s->symbol || other->definition->key.space != &godot_members ||
            !str_eq(other->definition->key.text, name))
            continue;
        const struct script_class *relative = scenes_class_of_file(tree, other->file);
        if (extends(relative, class) || extends(class, relative))
            return str_format(s->view->arena, "'%s' has a member '%.*s' too",
                              other->file->entry->name.ptr, STR_ARG(name));
    }
    return STR("");
}

static bool is_identifier(struct str name)
{
    return str_is_word(name) && !is_digit(str_at(name, 0)) &&
           !str_among(name, "if elif else for while match when break continue pass return class "
                            "class_name extends is in as self "
                            "super signal func static const enum var breakpoint preload await "
                            "yield assert void and or not true false null");
}

struct str godot_why_not_renamed(const struct view *view, const struct symbol *symbol,
                                 struct str name)
{
    struct rename_search s = {view, symbol, written_name(symbol->definition), name};
    bool is_member = symbol->definition->key.space == &godot_members;
    struct str reason = {0};

    if (!is_identifier(name))
        return STR("the new name must be one word of letters, digits and underscores, as code can "
                   "write it");
    if (symbol->next || index_has(&scenes_of(view)->shared, hash_pointer(symbol)))
        return STR("a script that names it also serves another of that name");
    if (is_member)
        reason = check_member(&s, s.name);
    if (is_member && !reason.len && name.len)
        reason = check_member(&s, name);
    if (!reason.len)
        reason = search_project(&s);
    arena_free(&s.scratch);
    return reason;
}
