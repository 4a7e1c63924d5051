/* Scripts and shaders, in files of their own or built into a scene. */
#include "base/path.h"
#include "engines/godot/godot.h"

enum {
    MARKER_LENGTH = 7
};

static const struct site include = {"include", .tag = USE_RESOURCE, .is_inclusion = true,
                                    .consequence = "so the shader does not compile"};
static const struct site conditional_include = {
    "include", .tag = USE_RESOURCE, .missing = SEVERITY_WARNING,
    .consequence = "so the shader does not compile if this condition holds"};
static const struct site foreign_include = {
    "include", .missing = SEVERITY_WARNING,
    .consequence = "unless the game's own code puts this shader together"};

static const struct site *include_site(struct str path, bool is_conditional, bool is_whole_shader)
{
    /* The engine includes nothing but .gdshaderinc, and compiles nothing without a shader_type. */
    if (!is_whole_shader && !path_has_extension(path, ".gdshaderinc"))
        return &foreign_include;
    return is_conditional ? &conditional_include : &include;
}

static void read_shader(struct reader *r, struct code code)
{
    size_t conditions = 0;
    bool is_whole_shader = !path_has_extension(r->path, ".gdshader");

    for (size_t i = 0; i < code.count && !is_whole_shader; i++)
        is_whole_shader = token_is(&code.tokens[i], "shader_type");
    for (const struct token *token = code.tokens; token->type != TOKEN_END; token++) {
        if (!token->starts_line || !token_is(token, "#") || token[1].type != TOKEN_WORD)
            continue;
        if (str_among(token[1].text, "if ifdef ifndef"))
            conditions++;
        else if (token_is(token + 1, "endif"))
            conditions -= conditions > 0;
        else if (token_is(token + 1, "include") && token[2].type == TOKEN_STRING)
            godot_refer(r, include_site(token[2].text, conditions, is_whole_shader),
                        (struct literal){token[2].text, token[2].span}, path_folder(r->path));
    }
}

static struct span find_marker(struct code code)
{
    for (const struct token *token = code.tokens; token->type != TOKEN_END; token++) {
        size_t length = 0;

        if (!token->starts_line || token->type != TOKEN_SIGN)
            continue;
        while (length < MARKER_LENGTH && token_is(token + length, "<"))
            length++;
        if (length == MARKER_LENGTH)
            return span_of(token->span.start, token[length - 1].span.end);
    }
    return WHOLE_FILE;
}

static enum language language_of(unsigned role)
{
    if (role == GODOT_SHADER)
        return LANGUAGE_C;
    return role == GODOT_CSHARP ? LANGUAGE_CSHARP : LANGUAGE_GDSCRIPT;
}

static void read_tokens(struct reader *r, struct code code, unsigned role)
{
    if (role == GODOT_SHADER)
        read_shader(r, code);
    else
        godot_read_script(r, code, language_of(role), role != r->role);
}

void godot_read_code(struct reader *r)
{
    struct code code = read_code(r, language_of(r->role));

    if (!code.tokens)
        return;
    struct span marker = find_marker(code);
    if (span_is_set(marker))
        emit_merge_conflict(r, marker);
    else
        read_tokens(r, code, r->role);
}

/* Walks a string's text as written beside its value. */
struct cursor {
    struct str source;
    size_t written, decoded;
};

static size_t written_offset(struct cursor *cursor, size_t decoded)
{
    for (size_t step; cursor->decoded < decoded; cursor->decoded += step)
        cursor->written += godot_escape_length(str_skip(cursor->source, cursor->written), &step);
    return cursor->written;
}

void godot_read_built_in(struct reader *r, struct str source, struct value code, unsigned role)
{
    struct code scanned = code_scan(r->arena, code.text, language_of(role));
    struct token *token = (struct token *)scanned.tokens;
    struct cursor cursor = {source, code.span.start + 1, 0};

    if (!token) {
        emit_too_large(r, code.span, STR("the code built into it is too long"));
        return;
    }
    /* The quotes of a string are escaped in the scene, so its span is to hold just the text. */
    for (; token->type != TOKEN_END; token++) {
        size_t length = token->span.end - token->span.start;
        size_t quotes = length > token->text.len ? length - token->text.len : 0;
        size_t start = written_offset(&cursor, token->span.start + (quotes + 1) / 2);

        token->span = span_of(start, written_offset(&cursor, token->span.end - quotes / 2));
    }
    read_tokens(r, scanned, role);
}
