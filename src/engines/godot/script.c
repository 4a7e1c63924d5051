/* What GDScript and C# load, after gdscript_parser.cpp and gdscript_analyzer.cpp. */
#include "base/path.h"
#include "engines/godot/godot.h"

enum {
    LONGEST_CONSTANT = 300,
    MOST_JOINED_PATHS = 10000, /* each may be far longer than its text */
    LONGEST_TYPE = 32          /* in tokens */
};

static const struct space classes = {
    .noun = "script",
    .key_noun = "class_name",
    .missing_rule = RULE_UNDEFINED_ID,
    .duplicate_rule = RULE_NAME_COLLISION,
    .duplicate_help = "only one of them compiles: give the others another class_name",
};

#define COMPILED .tag = USE_RESOURCE, .consequence = "so this script does not compile"

/* The `acyclic_` sites are for where a cycle fails: Godot 4 lets scripts preload each other. */
static const struct site preload = {"file", COMPILED};
static const struct site acyclic_preload = {"file", COMPILED, .is_inclusion = true};
static const struct site base = {"script", GODOT_WANTS(KIND_SCRIPT), COMPILED};
static const struct site acyclic_base = {"script", GODOT_WANTS(KIND_SCRIPT), COMPILED,
                                         .is_inclusion = true};
/* The line may be dead, or the file may come from a pack. */
static const struct site load = {"file", .tag = USE_RESOURCE, .missing = SEVERITY_WARNING,
                                 .consequence = "so this line fails if it runs"};
static const struct site icon = {"icon", GODOT_WARNS};

struct script {
    struct reader *r;
    const struct godot_settings *settings;
    const struct token *first;
    struct map constants; /* a name's folded value; null where that is not certain */
    struct map tested;    /* the paths that it asks about with exists() */
    bool is_csharp, is_built_in, has_own_load, has_class_name, has_inner_class;
    const struct token *taken; /* the last string that a reference was made of */
    bool is_initial[256];      /* of a keyword, which spares most words the table */
};

static struct literal literal_at(const struct token *token)
{
    return (struct literal){token->text, token->span, false};
}

/* Whether the words and signs of `before`, with spaces between, come just before `token`. */
static bool follows(const struct script *s, const struct token *token, const char *before)
{
    for (struct str rest = str_from(before); rest.len;) {
        size_t space = str_find_last(rest, ' ');

        while (token != s->first && token_is(token - 1, "\\")) /* it only continues the line */
            token--;
        if (token == s->first || (--token)->type == TOKEN_STRING ||
            !str_eq(token->text, str_skip(rest, space == NOT_FOUND ? 0 : space + 1)))
            return false;
        rest = str_slice(rest, 0, space == NOT_FOUND ? 0 : space);
    }
    return true;
}

/* Joins `"a" + NAME + ...`, and gives the token after it; null if a part is not known. */
static const struct token *fold(struct script *s, const struct token *token, struct str *value)
{
    char bytes[LONGEST_CONSTANT];

    for (struct str joined = {bytes, 0};; token += 2) {
        const struct str *part = token->type == TOKEN_STRING ? &token->text : NULL;

        if (token->type == TOKEN_WORD)
            part = map_get(&s->constants, token->text);
        if (!part || joined.len + part->len > sizeof bytes)
            return NULL;
        memcpy(bytes + joined.len, part->ptr, part->len);
        joined.len += part->len;
        if (!token_is(token + 1, "+")) {
            *value = str_copy(s->r->arena, joined);
            return token + 1;
        }
    }
}

static void note_constant(struct script *s, const struct token *name, struct map *declared)
{
    const struct token *token = name + 1;
    struct str value;

    if (token_is(token, ":"))
        token += token[1].type == TOKEN_WORD ? 2 : 1;
    const struct token *end = token_is(token, "=") ? fold(s, token + 1, &value) : NULL;
    bool is_known = end && (end->type == TOKEN_END || (end->starts_line && !token_is(end, ".")));

    /* We know no scopes, so a name that is declared twice could mean either. */
    is_known &= map_add(s->r->arena, declared, name->text);
    *map_place(s->r->arena, &s->constants, name->text) =
        is_known ? arena_copy(s->r->arena, &value, 1, sizeof value) : NULL;
}

static struct str loaded_path(const struct script *s, struct str written)
{
    struct str path = godot_tree_path(s->r->arena, s->settings, written, s->settings->root);

    return path.len ? path : written;
}

static void note_test(struct script *s, const struct token *open)
{
    const struct token *argument = call_argument(open, 0);
    struct str path;

    if (argument && fold(s, argument, &path))
        map_add(s->r->arena, &s->tested, loaded_path(s, path));
}

/* What bears on a line may come after it. */
static void survey(struct script *s)
{
    struct map declared = {0};

    for (const struct token *token = s->first; token->type != TOKEN_END; token++) {
        if (token->type != TOKEN_WORD)
            continue;
        if (str_eq(token->text, STR("const")) && !s->is_csharp && token[1].type == TOKEN_WORD)
            note_constant(s, token + 1, &declared);
        else if (str_eq(token->text, STR("func")))
            s->has_own_load |= token_is(token + 1, "load");
        else if (str_ends(token->text, STR("xists")))
            note_test(s, token + 1);
    }
}

static void refer(struct script *s, const struct site *site, const struct token *string,
                  struct str folder)
{
    if (!string || string->type != TOKEN_STRING)
        return;
    /* An empty path is a blank yet to be filled in, unless the compiler needs it. */
    if (!string->text.len && site->missing == SEVERITY_WARNING)
        return;
    godot_refer(s->r, site, literal_at(string), folder);
    s->taken = string;
}

static void read_preload(struct script *s, const struct token *word)
{
    const struct site *site = s->settings->major < 4 ? &acyclic_preload : &preload;
    const struct token *argument = call_argument(word + 1, 0);
    struct str path;

    if (!argument || follows(s, word, "."))
        return;
    const struct token *end = fold(s, argument, &path);
    if (!end || !token_is(token_is(end, ",") ? end + 1 : end, ")"))
        return;
    if (end == argument + 1 && argument->type == TOKEN_STRING)
        refer(s, site, argument, path_folder(s->r->path));
    else if (s->r->facts.reference_count < MOST_JOINED_PATHS)
        godot_refer(s->r, site,
                    (struct literal){path, span_of(argument->span.start, end[-1].span.end), true},
                    path_folder(s->r->path));
}

static void read_extends(struct script *s, const struct token *word)
{
    if (word[1].type != TOKEN_STRING || word[1].starts_line)
        return;
    bool is_whole_script = !s->has_inner_class && !token_is(word + 2, ".");
    refer(s, s->settings->major < 4 || is_whole_script ? &acyclic_base : &base, word + 1,
          path_folder(s->r->path));
}

static void read_inner_class(struct script *s, const struct token *word)
{
    s->has_inner_class |= word->starts_line;
}

static void read_class_name(struct script *s, const struct token *word)
{
    if (word[1].type != TOKEN_WORD || word[1].starts_line || follows(s, word, ".") ||
        s->has_class_name || s->is_built_in)
        return;
    s->has_class_name = s->r->facts.is_entry_point = true;
    emit_definition(
        s->r, &(struct definition){.key = {&classes, .text = word[1].text}, .span = word[1].span});
    if (token_is(word + 2, ","))
        refer(s, &icon, word + 3, path_folder(s->r->path));
}

static void read_icon(struct script *s, const struct token *word)
{
    if (follows(s, word, "@"))
        refer(s, &icon, call_literal(word + 1, 0), path_folder(s->r->path));
}

/* `[Icon("...")]`, alone or after other attributes. */
static void read_icon_attribute(struct script *s, const struct token *word)
{
    const struct token *path = call_literal(word + 1, 0);

    if (path && str_contains(path->text, STR("://")) &&
        (follows(s, word, "[") || follows(s, word, ",")))
        refer(s, &icon, path, s->settings->root);
}

/* The literal that the call loads, past C#'s `<Type>`. */
static const struct token *loaded_literal(const struct token *word)
{
    const struct token *open = word + 1;

    if (token_is(open, "<"))
        while (open->type != TOKEN_END && !token_is(open, "(") && open - word < LONGEST_TYPE)
            open++;
    return call_literal(open, 0);
}

static void refer_at_run_time(struct script *s, const struct token *path)
{
    if (path && !map_get(&s->tested, loaded_path(s, path->text)))
        refer(s, &load, path, s->settings->root);
}

static void read_load(struct script *s, const struct token *word)
{
    bool is_global = str_is(word->text, "load") && !s->has_own_load && !follows(s, word, ".");

    if (is_global || follows(s, word, "ResourceLoader .") || follows(s, word, "GD ."))
        refer_at_run_time(s, loaded_literal(word));
}

/* Games give their own methods these names too, and pass them names that are no paths. */
static void read_change_scene(struct script *s, const struct token *word)
{
    const struct token *path = loaded_literal(word);

    if (path && (str_contains(path->text, STR("://")) || follows(s, word, "get_tree ( ) .") ||
                 follows(s, word, "GetTree ( ) .")))
        refer_at_run_time(s, path);
}

static const struct keyword {
    struct str word;
    bool is_csharp;
    void (*read)(struct script *s, const struct token *word);
} keywords[] = {
    {STR_INIT("preload"), false, read_preload},
    {STR_INIT("extends"), false, read_extends},
    {STR_INIT("class"), false, read_inner_class},
    {STR_INIT("class_name"), false, read_class_name},
    {STR_INIT("icon"), false, read_icon},
    {STR_INIT("load"), false, read_load},
    {STR_INIT("load_threaded_request"), false, read_load},
    {STR_INIT("load_interactive"), false, read_load},
    {STR_INIT("change_scene"), false, read_change_scene},
    {STR_INIT("change_scene_to_file"), false, read_change_scene},
    {STR_INIT("Icon"), true, read_icon_attribute},
    {STR_INIT("Load"), true, read_load},
    {STR_INIT("LoadThreadedRequest"), true, read_load},
    {STR_INIT("LoadInteractive"), true, read_load},
    {STR_INIT("ChangeScene"), true, read_change_scene},
    {STR_INIT("ChangeSceneToFile"), true, read_change_scene},
};

static void read_word(struct script *s, const struct token *word)
{
    if (!s->is_initial[(unsigned char)word->text.ptr[0]])
        return;
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (str_eq(word->text, keywords[i].word) && keywords[i].is_csharp == s->is_csharp)
            keywords[i].read(s, word);
}

static bool is_continued(const struct token *string)
{
    return token_is(string + 1, "+") ||
           (token_is(string + 1, ".") &&
            str_among(string[2].text, "path_join plus_file PathJoin PlusFile"));
}

void godot_read_script(struct reader *r, struct code code, enum language language, bool is_built_in)
{
    struct script s = {.r = r,
                       .settings = r->settings,
                       .first = code.tokens,
                       .is_csharp = language == LANGUAGE_CSHARP,
                       .is_built_in = is_built_in};

    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        s.is_initial[(unsigned char)keywords[i].word.ptr[0]] |=
            keywords[i].is_csharp == s.is_csharp;
    survey(&s);
    for (const struct token *token = code.tokens; token->type != TOKEN_END; token++) {
        if (token->type == TOKEN_WORD)
            read_word(&s, token);
        else if ((token->type == TOKEN_STRING || token->type == TOKEN_TEMPLATE) && token != s.taken)
            godot_mention(r, literal_at(token), is_continued(token));
    }
}
