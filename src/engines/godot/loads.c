/* The files that GDScript and C# load, open, test for and write, and the paths that they hold. */
#include "base/path.h"
#include "engines/godot/sums.h"

enum {
    LONGEST_TYPE = 32, /* in tokens */
    LONGEST_MODE = 8
};

#define COMPILED .tag = USE_RESOURCE, .consequence = "so this script does not compile"
/* The line may be dead, or the file may come from a pack. */
#define AT_RUN_TIME .missing = SEVERITY_WARNING, .consequence = "so this line fails if it runs"

const struct site godot_preload_site = {"file", COMPILED, .can_take = godot_can_load};
/* Godot 4 lets scripts preload each other, and Godot 3 does not. */
const struct site godot_preload_site_in_3 = {"file", COMPILED, .is_inclusion = true,
                                             .can_take = godot_can_load};
const struct site godot_load_site = {"file", .tag = USE_RESOURCE, AT_RUN_TIME,
                                     .can_take = godot_can_load};
static const struct site opened = {"file", .tag = USE_READ, AT_RUN_TIME};
static const struct site listed = {"folder", .tag = USE_LISTED, AT_RUN_TIME, .takes_folder = true};
/* The `load` of a ConfigFile or an Image opens the file, but that of another object may not. */
static const struct site perhaps_opened = {.tag = USE_READ, .is_mention = true};
static const struct site perhaps_listed = {
    .tag = USE_LISTED, .is_mention = true, .takes_folder = true};
static const struct site tested = {.tag = USE_TESTED, .is_mention = true, .takes_folder = true};
static const struct site written = {.tag = USE_WRITTEN, .is_mention = true, .takes_folder = true};
static const struct site named = {"file", .tag = USE_NAMED, GODOT_WARNS,
                                  .consequence = "so the code cannot load it by this name"};
static const struct site held = {"file", .tag = USE_HELD, GODOT_WARNS, .takes_folder = true,
                                 .consequence = "but a file of that name is in another folder"};
static const struct site named_folder = {
    "folder",        .tag = USE_NAMED,
    GODOT_WARNS,     .takes_folder = true,
    .is_weak = true, .consequence = "so the code finds nothing in it"};
static const struct site icon = {"icon", GODOT_WARNS};

struct load_scanner {
    struct reader *r;
    const struct godot_settings *settings;
    const struct token *first;
    bool is_csharp, has_own_load;
    bool makes_folders;
    bool may_make_files; /* so a path in it need not exist yet */
    /* The tokens of the last expression that a reference was made of. */
    const struct token *taken, *taken_end;
};

/* Whether the words and signs of `before`, with spaces between, come just before `token`. */
static bool follows(const struct load_scanner *s, const struct token *token, const char *before)
{
    for (struct str rest = str_from(before); rest.len;) {
        size_t space = str_find_last(rest, ' ');

        if (token == s->first || (--token)->type == TOKEN_STRING ||
            !str_eq(token->text, str_skip(rest, space == NOT_FOUND ? 0 : space + 1)))
            return false;
        rest = str_slice(rest, 0, space == NOT_FOUND ? 0 : space);
    }
    return true;
}

static void refer_to_literal(struct load_scanner *s, const struct site *site, struct literal path,
                             struct str folder)
{
    bool is_rooted = str_starts(path.text, RES_SCHEME) || str_starts(path.text, STR("uid://"));
    bool is_loaded = site->tag == USE_RESOURCE || site == &icon;

    /* An empty path is a blank yet to be filled in, unless the compiler needs it. */
    if (!path.text.len && site->missing != SEVERITY_DEFAULT)
        return;
    /* A plain file with a relative path may lie beside the program, and not in the project. */
    if (is_loaded || (is_rooted && is_word_byte(str_at(path.text, RES_SCHEME.len))) ||
        (site == &tested && !is_rooted && godot_type_of(s->settings, path.text)->kind))
        godot_refer(s->r, site, path, folder);
    else
        godot_mention(s->r, path, false);
}

/* The constant's value if it is a UID, which has to be a key that the core can look up. */
static struct str own_uid(struct reader *r, const struct term *term)
{
    const struct constant *constant =
        term->is_name && !term->owner.len ? godot_own_constant(r, term->text) : NULL;

    return constant && constant->value.count == 1 &&
                   str_starts(constant->value.terms->text, STR("uid://"))
               ? constant->value.terms->text
               : STR("");
}

/* The first literal of a sum is a path, or the start of one, by itself. */
static void refer_to_sum(struct load_scanner *s, const struct site *site,
                         const struct parsed_sum *sum, struct str folder)
{
    for (const struct token *token = sum->first; token != sum->end; token++)
        if (token->type == TOKEN_STRING && !str_eq(token->text, RES_SCHEME))
            godot_mention(s->r, literal_at(token), token + 1 != sum->end || sum->is_open);
    godot_refer_to_sum(s->r, site, sum, folder);
    s->taken = sum->first;
    s->taken_end = sum->end;
}

/* Does nothing for an argument that is only known when the code runs. */
static void refer(struct load_scanner *s, const struct site *site, const struct token *argument,
                  struct str folder)
{
    struct parsed_sum sum;

    if (!argument)
        return;
    godot_parse_sum(s->r, argument, &sum);
    /* The bracket need not be closed, so that completion works while the call is typed. */
    if (sum.is_open || token_is(sum.end, "if"))
        return;
    struct str uid = own_uid(s->r, sum.terms);
    if (sum.count == 1 && uid.len) {
        godot_refer(s->r, site, (struct literal){uid, sum.terms->span, true}, folder);
    } else if (sum.count == 1 && !sum.terms->is_name) {
        refer_to_literal(s, site, literal_at(argument), folder);
        s->taken = argument;
        s->taken_end = sum.end;
    } else {
        refer_to_sum(s, site, &sum, folder);
    }
}

/* An argument of the call, past C#'s `<Type>`. */
static const struct token *argument_of(const struct token *word, size_t index)
{
    const struct token *open = word + 1;

    if (token_is(open, "<"))
        while (open->type != TOKEN_END && !token_is(open, "(") && open - word < LONGEST_TYPE)
            open++;
    return call_argument(open, index);
}

static void refer_by_call(struct load_scanner *s, const struct site *site, const struct token *word)
{
    refer(s, site, argument_of(word, 0), s->settings->root);
}

static void read_preload(struct load_scanner *s, const struct token *word)
{
    if (!s->is_csharp && !follows(s, word, "."))
        refer(s, s->settings->major < 4 ? &godot_preload_site_in_3 : &godot_preload_site,
              argument_of(word, 0), path_folder(s->r->path));
}

static void read_icon(struct load_scanner *s, const struct token *word)
{
    if (!s->is_csharp && follows(s, word, "@"))
        refer(s, &icon, argument_of(word, 0), path_folder(s->r->path));
}

/* `[Icon("...")]`, alone or after other attributes. */
static void read_icon_attribute(struct load_scanner *s, const struct token *word)
{
    const struct token *path = call_literal(word + 1, 0);

    if (s->is_csharp && path && str_contains(path->text, STR("://")) &&
        (follows(s, word, "[") || follows(s, word, ",")))
        refer(s, &icon, path, s->settings->root);
}

/* Godot 3 writes the icon after the name: `class_name Hero, "hero.svg"`. */
static void read_class_icon(struct load_scanner *s, const struct token *word)
{
    if (word[1].type != TOKEN_WORD || !token_is(word + 2, ",") || word[3].type != TOKEN_STRING)
        return;
    refer_to_literal(s, &icon, literal_at(word + 3), path_folder(s->r->path));
    s->taken = word + 3;
    s->taken_end = word + 4;
}

/* script.c states the reference to a base script. */
static void skip_base(struct load_scanner *s, const struct token *word)
{
    if (word[1].type != TOKEN_STRING || word[1].starts_line)
        return;
    s->taken = word + 1;
    s->taken_end = word + 2;
}

static void read_load(struct load_scanner *s, const struct token *word)
{
    bool is_global =
        !s->is_csharp && str_is(word->text, "load") && !s->has_own_load && !follows(s, word, ".");

    if (is_global || follows(s, word, "ResourceLoader .") || follows(s, word, "GD ."))
        refer_by_call(s, &godot_load_site, word);
    else if (word - s->first >= 2 && follows(s, word, ".") && argument_of(word, 0) &&
             !argument_of(word, 1))
        refer_by_call(s, &perhaps_opened, word);
}

/* Games give their own methods these names too, and pass them names that are no paths. */
static void read_change_scene(struct load_scanner *s, const struct token *word)
{
    const struct token *path = argument_of(word, 0);

    if (path && (str_contains(path->text, STR("://")) || follows(s, word, "get_tree ( ) .") ||
                 follows(s, word, "GetTree ( ) .")))
        refer_by_call(s, &godot_load_site, word);
}

/* The last word of `FileAccess.READ` or `Godot.FileAccess.ModeFlags.Read`. */
static struct str mode_of(const struct token *argument)
{
    for (size_t i = 0; argument && argument->type == TOKEN_WORD && i < LONGEST_MODE; i++) {
        if (!token_is(argument + 1, "."))
            return token_is(argument + 1, ")") || token_is(argument + 1, ",") ? argument->text
                                                                              : STR("");
        argument += 2;
    }
    return STR("");
}

/* A script that makes folders may have made this one, by a path that we cannot follow. */
static void read_listing(struct load_scanner *s, const struct token *word)
{
    if (follows(s, word, "DirAccess ."))
        refer_by_call(s, s->makes_folders ? &perhaps_listed : &listed, word);
}

static void read_open_call(struct load_scanner *s, const struct token *word)
{
    struct str mode = mode_of(argument_of(word, 1));

    if (str_among(mode, "READ Read"))
        refer_by_call(s, &opened, word);
    else if (str_among(mode, "WRITE WRITE_READ READ_WRITE Write WriteRead ReadWrite"))
        refer_by_call(s, &written, word);
    else
        read_listing(s, word);
}

static void read_whole_file(struct load_scanner *s, const struct token *word)
{
    if (follows(s, word, "FileAccess .") || follows(s, word, "Image ."))
        refer_by_call(s, &opened, word);
    else
        read_listing(s, word);
}

static void read_test(struct load_scanner *s, const struct token *word)
{
    refer_by_call(s, &tested, word);
}

/* ResourceSaver.save takes the path first in Godot 3, and second in Godot 4. */
static void read_save(struct load_scanner *s, const struct token *word)
{
    bool is_second = s->settings->major >= 4 && follows(s, word, "ResourceSaver .");

    refer(s, &written, argument_of(word, is_second), s->settings->root);
}

typedef void word_reader(struct load_scanner *s, const struct token *word);

/* Each of these words is followed by a bracket. */
static const struct {
    const char *words;
    word_reader *read;
} calls[] = {
    {"preload", read_preload},
    {"load load_threaded_request load_interactive Load LoadThreadedRequest LoadInteractive",
     read_load},
    {"change_scene change_scene_to_file ChangeScene ChangeSceneToFile", read_change_scene},
    {"open open_compressed open_encrypted open_encrypted_with_pass Open OpenCompressed",
     read_open_call},
    {"get_file_as_string get_file_as_bytes load_from_file get_files_at get_directories_at "
     "GetFileAsString GetFileAsBytes LoadFromFile GetFilesAt GetDirectoriesAt",
     read_whole_file},
    {"save save_png save_jpg save_webp save_exr save_to_wav take_over_path make_dir "
     "make_dir_recursive make_dir_absolute make_dir_recursive_absolute Save SavePng SaveJpg "
     "SaveWebp TakeOverPath MakeDirAbsolute MakeDirRecursiveAbsolute",
     read_save},
    {"icon", read_icon},
    {"Icon", read_icon_attribute},
};

void godot_index_loads(struct arena *arena, struct godot_settings *settings)
{
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        sieve_add_all(&settings->sieve, calls[i].words);
        for (struct str rest = str_from(calls[i].words); rest.len;)
            *map_place(arena, &settings->loads, str_split(&rest, ' ')) = (void *)&calls[i].read;
    }
    sieve_add_all(&settings->sieve, "+ extends class_name const var for func ResourceSaver "
                                    "EditorScript " PATH_JOINS);
    sieve_add_ending(&settings->sieve, STR("xists"));
    sieve_add_ending(&settings->sieve, STR("xists_absolute"));
}

static void read_call(struct load_scanner *s, const struct token *word)
{
    word_reader *const *read = map_get(&s->settings->loads, word->text);

    if (read)
        (*read)(s, word);
    else if (str_ends(word->text, STR("xists")) || str_ends(word->text, STR("xists_absolute")))
        read_test(s, word);
}

static bool looks_like_path(struct reader *r, const struct parsed_sum *sum)
{
    if (!sum->terms->is_name)
        return str_starts(sum->terms->text, RES_SCHEME);
    for (size_t i = 1; i < sum->count; i++)
        if (!sum->terms[i].is_name)
            return sum->terms[i].text.len && sum->terms[i].text.ptr[0] != ' ';
    /* Most sums of names alone are sums of numbers. */
    struct str name = str_lower(r->arena, sum->terms->text);
    return str_contains(name, STR("root")) || str_contains(name, STR("path")) ||
           str_contains(name, STR("dir")) || str_contains(name, STR("folder"));
}

static bool is_compared(const struct load_scanner *s, const struct token *string)
{
    return follows(s, string, "= =") || follows(s, string, "! =");
}

/* The name in `var name: Type = "…"`, or null. */
static const struct token *variable_set_to(const struct load_scanner *s, const struct token *string)
{
    if (!follows(s, string, "="))
        return NULL;
    for (const struct token *name = string - 1; name != s->first && string - name <= 4; name--)
        if (token_is(name - 1, "var"))
            return name;
    return NULL;
}

/* A scene may give an exported variable another value, so a default need not lead anywhere. */
static bool is_default_of_export(const struct load_scanner *s, const struct token *string)
{
    const struct token *name = variable_set_to(s, string);

    return name && name - s->first >= 2 && str_starts(name[-2].text, STR("export"));
}

/* A whole path to a scene, script, image or the like is there to be loaded. */
static bool is_meant_for_loading(const struct load_scanner *s, const struct token *string)
{
    bool is_resource = str_starts(string->text, RES_SCHEME) &&
                       godot_type_of(s->settings, string->text)->kind &&
                       godot_find_placeholder(string->text) == NOT_FOUND;

    if (!is_resource && !godot_is_uid(s->r, string->text))
        return false;
    const struct token *variable = variable_set_to(s, string);
    if (variable && str_contains(variable->text, STR("path")) &&
        godot_names_output(s->r->arena, variable->text))
        return false;
    return !s->may_make_files && string != s->first && !token_is(string - 1, "+") &&
           !is_compared(s, string);
}

static bool is_whole_path(const struct load_scanner *s, const struct token *string)
{
    return str_starts(string->text, RES_SCHEME) && path_extension(string->text).len > 1 &&
           !godot_is_start_of_path(string->text) && !token_is(string + 1, ".") &&
           !follows(s, string, "+") && !is_compared(s, string);
}

/* A format or the start of a sum may be for content that is optional, but a whole path is not. */
static void refer_to_folder(struct load_scanner *s, const struct token *string)
{
    struct str path = string->text;

    if (str_take_suffix(&path, STR("/")) && str_starts(path, RES_SCHEME) &&
        godot_find_placeholder(path) == NOT_FOUND && !s->may_make_files && !s->makes_folders &&
        !token_is(string + 1, ".") && !is_compared(s, string) && !is_default_of_export(s, string))
        godot_refer(s->r, &named_folder, literal_part(literal_at(string), 0, path.len), STR(""));
}

static bool is_format(const struct token *token)
{
    return token->type == TOKEN_TEMPLATE ||
           (token->type == TOKEN_STRING &&
            (token_is(token + 1, "%") ||
             (token_is(token + 1, ".") && token_is(token + 2, "format"))));
}

/* A string or a name that is not the whole argument of a call that we know. */
static void read_expression(struct load_scanner *s, const struct token *token)
{
    struct parsed_sum sum;

    godot_parse_sum(s->r, token, &sum);
    bool is_joined = sum.count > 1 || (sum.count && token_is(sum.end, "+"));
    if (token->type == TOKEN_STRING && !is_joined)
        refer_to_folder(s, token);
    if (is_format(token) && !s->may_make_files)
        godot_refer_to_format(s->r, literal_at(token));
    if (is_joined && looks_like_path(s->r, &sum))
        refer_to_sum(s, sum.is_open ? &godot_mention_site : &held, &sum, s->settings->root);
    else if (token->type == TOKEN_WORD)
        return;
    else if (!is_joined && sum.count && !token_is(token + 1, ".") && is_meant_for_loading(s, token))
        godot_refer(s->r, &named, literal_at(token), s->settings->root);
    else if (!is_joined && sum.count && is_whole_path(s, token))
        godot_refer(s->r, &held, literal_at(token), s->settings->root);
    else
        godot_mention(s->r, literal_at(token), is_joined || token_is(token + 1, "+"));
}

static bool is_taken(const struct load_scanner *s, const struct token *token)
{
    return s->taken && token >= s->taken && token < s->taken_end;
}

/* `joiner` is a `+`, or the dot of `.path_join`. A sum that starts with a string is read there. */
static void read_sum_before(struct load_scanner *s, const struct token *joiner)
{
    const struct token *name = joiner;

    if (name == s->first || (--name)->type != TOKEN_WORD)
        return;
    while (token_follows_dot(s->first, name) && name[-2].type == TOKEN_WORD)
        name -= 2;
    if (!is_taken(s, name) &&
        (name == s->first || !(token_follows_dot(s->first, name) || token_is(name - 1, "+"))))
        read_expression(s, name);
}

static void read_word(struct load_scanner *s, const struct token *word)
{
    if (word != s->first && godot_is_path_join(word - 1))
        read_sum_before(s, word - 1);
    else if (token_is(word + 1, "(") || (s->is_csharp && token_is(word + 1, "<")))
        read_call(s, word);
    if (s->is_csharp || !(word[1].type == TOKEN_WORD || word[1].type == TOKEN_STRING))
        return;
    if (str_eq(word->text, STR("extends")))
        skip_base(s, word);
    else if (str_eq(word->text, STR("class_name")))
        read_class_icon(s, word);
}

static void survey_word(struct load_scanner *s, const struct token *word)
{
    struct str text = word->text;

    if (word[1].type == TOKEN_WORD && !s->is_csharp) {
        bool is_constant = str_eq(text, STR("const"));

        if (is_constant)
            godot_read_constant(s->r, word + 1);
        /* Outside its function or inner class, the name may be that of an inherited constant. */
        if ((is_constant && word->span.start && is_one_of(text.ptr[-1], " \t")) ||
            str_eq(text, STR("var")) || str_eq(text, STR("for")))
            godot_shadow_constant(s->r, word[1].text);
        else if (str_eq(text, STR("func")))
            s->has_own_load |= str_eq(word[1].text, STR("load"));
    }
    if (str_eq(text, STR("ResourceSaver")) || str_eq(text, STR("save_png")) ||
        str_eq(text, STR("SavePng")) || str_eq(text, STR("EditorScript")))
        s->may_make_files = true;
    s->makes_folders |= str_starts(text, STR("make_dir")) || str_starts(text, STR("MakeDir"));
    godot_note_script_word(s->r, s->first, word);
}

void godot_read_loads(struct reader *r, struct script_code cued, enum language language)
{
    struct load_scanner s = {.r = r,
                             .settings = r->settings,
                             .first = cued.code.tokens,
                             .is_csharp = language == LANGUAGE_CSHARP,
                             .may_make_files = godot_holds_examples(r)};

    /* What bears on a line may come after it. */
    if (s.is_csharp)
        godot_read_csharp_constants(r, cued.code);
    for (size_t i = 0; i < cued.cue_count; i++)
        if (cued.cues[i].token->type == TOKEN_WORD)
            survey_word(&s, cued.cues[i].token);
    for (size_t i = 0; i < cued.cue_count; i++) {
        const struct token *token = cued.cues[i].token;

        if (token->type == TOKEN_STRING || token->type == TOKEN_TEMPLATE)
            godot_read_bbcode(r, literal_at(token), !s.may_make_files);
        if (is_taken(&s, token))
            continue;
        if (token->type == TOKEN_WORD)
            read_word(&s, token);
        else if (token_is(token, "+"))
            read_sum_before(&s, token);
        else if (token->type == TOKEN_STRING || (token->type == TOKEN_TEMPLATE && s.is_csharp))
            read_expression(&s, token);
    }
}
