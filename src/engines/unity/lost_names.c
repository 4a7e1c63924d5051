/*
 * A resource, scene, tag or other name that a change takes away, while a string in the code still
 * holds it. Such a string reaches the engine through a variable or a wrapper, which is not
 * followed.
 */
#include "base/path.h"
#include "engines/unity/evidence.h"
#include "engines/unity/names.h"
#include "engines/unity/script.h"
#include "tree/content.h"

#define WORDS_OF_LOADING "scene level load resource path"

/* A bare word such as "Player" may be anything, so its line must have one of its sort's words. */
static const struct name_sort {
    const struct space *space;
    const char *words;
} sorts[] = {
    {&unity_tags, "tag"},
    {&unity_layers, "layer"},
    {&unity_axes, "axis axes button input"},
    {&unity_parameter_names, "anim trigger param"},
    {&unity_state_names, "anim"},
    {&unity_shader_properties, "set get propert shader mat"},
};

struct lost_name {
    const struct name_sort *sort; /* null for what is loaded */
    const char *why;
    const struct file *file; /* as the base has it */
    struct str folder;       /* if the string is only a resource's last name: what goes before it */
};

struct check {
    const struct view *view;
    struct arena arena;
    struct map lost;             /* by name */
    struct index hashes;         /* the unity_string_hash of each of those names */
    struct map searched, served; /* see is_still_served */
    struct map builders; /* see list_builders; a folder alone shows that it has been listed */
};

/* Why the name, which could be loaded in the base, cannot now. Null if there is no such loss. */
static const char *why_lost(const struct view *view, struct key key)
{
    const struct file *scene;

    if (key.space == &unity_loadables[LOADS_RESOURCE])
        return graph_lookup(view->graph, key) || unity_has_resource(view, key.text)
                   ? NULL
                   : "no Resources folder has the asset";
    if (key.space != &unity_loadables[LOADS_SCENE] ||
        !unity_can_load_scene(view->graph->base->views[view->part], key.text, &scene) ||
        unity_can_load_scene(view, key.text, &scene))
        return NULL;
    return scene ? "the build does not have the scene" : "no scene is named";
}

static const struct name_sort *sort_of(const struct space *space)
{
    for (size_t i = 0; i < COUNT_OF(sorts); i++)
        if (sorts[i].space == space)
            return &sorts[i];
    return NULL;
}

bool unity_may_be_held_in_string(const struct space *space)
{
    return sort_of(space);
}

/* A file that is gone or cannot be read has lost no name, and a state may become a parameter. */
static bool is_name_lost(const struct view *view, const struct symbol *former)
{
    struct key key = former->definition->key;
    const struct file *now = graph_file_at(view->graph, former->file->entry->path);

    return view_facts(view, now) && !now->unread && !graph_peek(view->graph, key) &&
           !graph_is_open(view->graph, key.space, key.scope) &&
           !graph_peek(view->graph, (struct key){&unity_hashed_names, .text = key.text}) &&
           !(key.space->built_in && str_among(key.text, key.space->built_in));
}

static void keep_loss(struct check *c, struct str name, struct lost_name lost)
{
    *map_place(&c->arena, &c->lost, name) = arena_copy(&c->arena, &lost, 1, sizeof lost);
    index_add(&c->arena, &c->hashes, unity_id_hash(unity_string_hash(name, false)));
}

static void note_loss(struct check *c, const struct symbol *former)
{
    struct key key = former->definition->key;
    struct lost_name lost = {sort_of(key.space), why_lost(c->view, key), former->asset};

    if (lost.sort ? !is_name_lost(c->view, former)
                  : !lost.why || !lost.file || lost.file->kind == KIND_FOLDER ||
                        tree_find_obstacle(c->view->graph->tree, lost.file->entry->path))
        return;
    keep_loss(c, key.text, lost);
    struct str name = path_name(key.text);
    lost.folder = str_slice(key.text, 0, key.text.len - name.len);
    if (key.space == &unity_loadables[LOADS_RESOURCE] && lost.folder.len &&
        !map_get(&c->lost, name))
        keep_loss(c, name, lost);
}

static bool may_name_a_loss(const struct check *c, const struct unity_script *script)
{
    for (uint32_t i = 0; script && i < script->string_count; i++)
        if (index_has(&c->hashes, unity_id_hash(script->strings[i])))
            return true;
    return false;
}

/* Or of its statement, if the line has several. */
static const struct token *start_of_line(struct code code, const struct token *token)
{
    enum {
        LONGEST_LINE = 32 /* in tokens */
    };

    for (size_t i = 0; i < LONGEST_LINE && !token->starts_line && token != code.tokens &&
                       !token_is(token - 1, ";");
         i++)
        token--;
    return token;
}

static bool has_word(struct str name, const char *words)
{
    for (size_t at = 0; at < name.len; at++)
        if (name_has_one_at(name, at, words))
            return true;
    return false;
}

static bool seems_meant(const struct file *script, const struct token *line,
                        const struct token *string, const struct name_sort *sort)
{
    /* A class such as Scenes or Tags says it once for all its constants. */
    if (has_word(script->entry->name, sort ? sort->words : WORDS_OF_LOADING) &&
        string - line >= 4 && str_among(string[-4].text, "const readonly"))
        return true;
    for (const struct token *token = line; token < string + !sort; token++)
        if (has_word(token->text, sort ? sort->words : WORDS_OF_LOADING))
            return true;
    return sort ? sort->space == &unity_shader_properties && str_starts(string->text, STR("_"))
                : str_contains(string->text, STR("/"));
}

/* Adds to `c->builders` the folder joined to each method's name, in the scripts that have it. */
static void list_builders(struct check *c, struct str folder)
{
    const struct graph *graph = c->view->graph;
    struct arena scratch = {0};

    for (size_t i = 0; i < graph->files.count; i++) {
        const struct unity_script *script = unity_script_of(c->view, graph->files.items[i]);
        struct str text = script && unity_has_string(script, folder, true)
                              ? content_text(&scratch, graph->tree, graph->files.items[i]->entry)
                              : STR("");

        for (size_t at = 0; (at = str_find(text, at, STR("(string "))) != NOT_FOUND; at++)
            map_add(&c->arena, &c->builders,
                    str_concat(&c->arena, folder, str_last_word(str_slice(text, 0, at))));
        arena_reset(&scratch);
    }
    arena_free(&scratch);
}

/* As in `Play("jump")`, where the script that has `Play` loads `"Sounds/" + name`. */
static bool is_passed_to_builder(struct check *c, struct arena *scratch, struct code code,
                                 const struct token *string, struct str folder)
{
    if (string - code.tokens < 2 || !token_is(string - 1, "(") || string[-2].type != TOKEN_WORD)
        return false;
    if (map_add(&c->arena, &c->builders, folder))
        list_builders(c, folder);
    return map_get(&c->builders, str_concat(scratch, folder, string[-2].text));
}

/* What a scene has saved for a serialized field takes the place of its default. */
static bool is_default_of_field(const struct token *line, const struct token *string)
{
    return string - line >= 4 && token_is(string - 1, "=") &&
           (token_is(line + 1, "SerializeField") || str_among(string[-4].text, "public ]"));
}

/* A part of a longer name, or a test for an old one, as in code that reads saved games. */
static bool is_compared_or_joined(struct code code, const struct token *string)
{
    return string - code.tokens < 2 || token_is(string - 1, "+") || token_is(string + 1, "+") ||
           token_is(string - 1, "case") ||
           (token_is(string - 1, "=") && is_one_of(token_sign(string - 2), "=!"));
}

/* `scene.name == "Menu"` or `GetActiveScene().name != "Menu"`. */
static bool is_compared_with_scene(struct code code, const struct token *string)
{
    if (string - code.tokens < 7 || !token_is(string - 1, "=") || !token_is(string - 3, "name") ||
        !is_one_of(token_sign(string - 2), "=!") || token_is(string + 1, "+"))
        return false;
    return has_word(string[token_is(string - 5, ")") ? -7 : -5].text, "scene");
}

/* A variable of a shader takes a value from code even if it is no property any more. */
static bool is_in_some_shader(const struct view *view, struct str name)
{
    struct arena scratch = {0};
    bool is_found = false;

    for (size_t i = 0; i < view->graph->files.count && !is_found; i++) {
        const struct file *file = view->graph->files.items[i];
        bool is_code = path_has_extension(file->entry->name, ".shader .cginc .hlsl .compute");
        struct str text =
            is_code ? content_text(&scratch, view->graph->tree, file->entry) : STR("");

        for (size_t at = 0; !is_found && (at = str_find(text, at, name)) != NOT_FOUND; at++)
            is_found =
                !is_word_byte(str_at(text, at - 1)) && !is_word_byte(str_at(text, at + name.len));
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    return is_found;
}

/* The search is dear, so it waits until a string holds the name, and its answer is kept. */
static bool is_still_served(struct check *c, const struct lost_name *lost, struct str name)
{
    if (!lost->sort || lost->sort->space != &unity_shader_properties)
        return false;
    name = str_copy(&c->arena, name);
    if (map_add(&c->arena, &c->searched, name) && is_in_some_shader(c->view, name))
        map_add(&c->arena, &c->served, name);
    return map_get(&c->served, name);
}

static void report(const struct view *view, const struct file *script, const struct token *string,
                   const struct lost_name *lost, bool is_test)
{
    struct finding finding = {
        .rule = lost->sort ? RULE_UNDEFINED_ID : RULE_MISSING_ASSET,
        .severity = SEVERITY_WARNING,
        .path = script->entry->path,
        .span = string->span,
        .target = str_copy(view->arena, string->text),
    };

    if (lost->sort) {
        finding.message = str_format(
            view->arena,
            "no %s is named '%.*s' any more, so nothing is found if this string names it",
            lost->sort->space->noun, STR_ARG(string->text));
        finding.help = STR("write its present name, or add it again");
    } else {
        finding.message = str_format(view->arena, "%s '%.*s%.*s' any more, so %s", lost->why,
                                     STR_ARG(lost->folder), STR_ARG(string->text),
                                     is_test ? "this test always has the same result"
                                             : "nothing is loaded if this string names it");
        finding.help = str_format(view->arena, "write its present name, or bring '%.*s' back",
                                  STR_ARG(view_show_path(view, lost->file->entry->path)));
    }
    view_report(view, &finding);
}

/* A string that is part of a reference has been judged already. */
static void check_script(struct check *c, struct arena *scratch, const struct file *file)
{
    struct code code = code_scan(scratch, content_text(scratch, c->view->graph->tree, file->entry),
                                 LANGUAGE_CSHARP);
    struct map settled = {0};

    for (const struct link *link = file->links; link; link = next_link(link))
        if (link->reference && link->state != LINK_IGNORED)
            map_add(scratch, &settled, link->reference->key.text);
    for (size_t i = 0; i < code.count; i++) {
        const struct token *string = &code.tokens[i];
        const struct lost_name *lost =
            string->type == TOKEN_STRING ? map_get(&c->lost, string->text) : NULL;

        if (!lost)
            continue;
        bool is_test =
            !lost->sort && lost->file->kind == KIND_SCENE && is_compared_with_scene(code, string);
        if (!is_test && is_compared_or_joined(code, string))
            continue;
        const struct token *line = start_of_line(code, string);
        bool is_meant = lost->folder.len
                            ? is_passed_to_builder(c, scratch, code, string, lost->folder)
                            : seems_meant(file, line, string, lost->sort);
        if (is_meant && !is_default_of_field(line, string) &&
            map_add(scratch, &settled, string->text) && !is_still_served(c, lost, string->text))
            report(c->view, file, string, lost, is_test);
    }
}

void unity_check_lost_names(const struct view *view)
{
    const struct graph *base = view->graph->base;
    struct check c = {view};
    struct arena scratch = {0};

    for (size_t i = 0; base && !view->graph->slice && i < base->symbols.count; i++)
        note_loss(&c, base->symbols.items[i]);
    for (size_t i = 0; c.hashes.count && i < view->graph->files.count; i++) {
        const struct file *file = view->graph->files.items[i];

        if (may_name_a_loss(&c, unity_script_of(view, file)))
            check_script(&c, &scratch, file);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    arena_free(&c.arena);
}
