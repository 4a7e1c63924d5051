/*
 * A resource or scene that a change renames, removes or takes out of the build, while a string in
 * the code still names it. Such a string reaches the loader through a variable or a wrapper, which
 * loads.c does not follow.
 */
#include "engines/unity/evidence.h"
#include "engines/unity/script.h"
#include "tree/content.h"

struct lost_name {
    const char *why;
    const struct file *file; /* as the base has it */
};

struct check {
    const struct view *view;
    struct arena arena;
    struct map lost;     /* by name */
    struct index hashes; /* the unity_string_hash of each of those names */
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

static void note_loss(struct check *c, const struct symbol *former)
{
    struct key key = former->definition->key;
    struct lost_name lost = {why_lost(c->view, key), former->asset};

    if (!lost.why || !lost.file || lost.file->kind == KIND_FOLDER ||
        tree_find_obstacle(c->view->graph->tree, lost.file->entry->path))
        return;
    *map_place(&c->arena, &c->lost, key.text) = arena_copy(&c->arena, &lost, 1, sizeof lost);
    index_add(&c->arena, &c->hashes, unity_id_hash(unity_string_hash(key.text, false)));
}

static bool may_name_a_loss(const struct check *c, const struct unity_script *script)
{
    for (uint32_t i = 0; script && i < script->string_count; i++)
        if (index_has(&c->hashes, unity_id_hash(script->strings[i])))
            return true;
    return false;
}

static const struct token *start_of_line(struct code code, const struct token *token)
{
    enum {
        LONGEST_LINE = 32 /* in tokens */
    };

    for (size_t i = 0; i < LONGEST_LINE && !token->starts_line && token != code.tokens; i++)
        token--;
    return token;
}

/* A bare word such as "Player" may as well be a tag or a label, so its line must speak of loading.
 */
static bool seems_meant_for_loading(struct arena *arena, const struct token *line,
                                    const struct token *string)
{
    for (const struct token *token = line; token <= string; token++) {
        struct str text = str_lower(arena, token->text);

        for (struct str words = STR("scene level load resource path"); words.len;)
            if (str_contains(text, str_split(&words, ' ')))
                return true;
    }
    return str_contains(string->text, STR("/"));
}

/* What a scene has saved for a serialized field takes the place of its default. */
static bool is_default_of_field(const struct token *line, const struct token *string)
{
    return string - line >= 4 && token_is(string - 1, "=") &&
           (token_is(line + 1, "SerializeField") || str_among(string[-4].text, "public ]"));
}

/* A test of the present scene's name, or a part of a longer name. */
static bool is_compared_or_joined(struct code code, const struct token *string)
{
    return string - code.tokens < 2 || token_is(string - 1, "+") || token_is(string + 1, "+") ||
           token_is(string - 1, "case") ||
           (token_is(string - 1, "=") && is_one_of(token_sign(string - 2), "=!"));
}

static void report(const struct view *view, const struct file *script, const struct token *string,
                   const struct lost_name *lost)
{
    struct finding finding = {
        .rule = RULE_MISSING_ASSET,
        .severity = SEVERITY_WARNING,
        .path = script->entry->path,
        .span = string->span,
        .target = str_copy(view->arena, string->text),
        .message = str_format(view->arena,
                              "%s '%.*s' any more, so nothing is loaded if this string names it",
                              lost->why, STR_ARG(string->text)),
        .help = str_format(view->arena, "write its present name, or bring '%.*s' back",
                           STR_ARG(view_show_path(view, lost->file->entry->path))),
    };

    view_report(view, &finding);
}

/* A string that is part of a reference has been judged already. */
static void check_script(struct check *c, struct arena *scratch, const struct file *file)
{
    struct code code = code_scan(scratch, content_text(scratch, c->view->graph->tree, file->entry),
                                 LANGUAGE_CSHARP);
    struct map settled = {0};

    for (const struct link *link = file->links; link; link = link->next)
        if (link->reference && link->state != LINK_IGNORED)
            map_add(scratch, &settled, link->reference->key.text);
    for (size_t i = 0; i < code.count; i++) {
        const struct token *string = &code.tokens[i];
        const struct lost_name *lost =
            string->type == TOKEN_STRING ? map_get(&c->lost, string->text) : NULL;

        if (!lost || is_compared_or_joined(code, string))
            continue;
        const struct token *line = start_of_line(code, string);
        if (!is_default_of_field(line, string) && seems_meant_for_loading(scratch, line, string) &&
            map_add(scratch, &settled, string->text))
            report(c->view, file, string, lost);
    }
}

void unity_check_lost_loadables(const struct view *view)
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
