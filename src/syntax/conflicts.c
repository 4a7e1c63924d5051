#include "syntax/conflicts.h"

#include "base/path.h"
#include "syntax/markers.h"

#define C_FAMILY                                                                           \
    ".c .cc .cpp .cxx .h .hpp .inl .m .mm .shader .compute .raytrace .cginc .hlsl .hlsli " \
    ".glsl .glslinc .cg .fx .fxh .vs .fs .vsh .fsh .vert .frag .geom .comp .wgsl .metal"
/* These have C's comments and triple quotes, which is all that matters here. */
#define CSHARP_FAMILY ".cs .java .kt .swift .gradle"
#define XML_FAMILY ".xml .tmx .tsx .tx .dae .svg .plist .csproj"
#define JAVASCRIPT_FAMILY ".js .mjs .ts .jslib .jspre"
/* No line of these can start with a marker for a good reason. */
#define PLAIN_DATA                                                                          \
    ".json .inputactions .ldtk .tmj .tsj .gltf .yaml .yml .csv .tsv .fnt .atlas .mtl .rsp " \
    ".ini .cfg .po"

enum {
    MARKER_LENGTH = 7
};

/* What opens and closes a comment or a string. A list of them ends with a null `opener`. */
struct fence {
    const char *opener, *closer;
    bool is_string; /* a backslash protects the closer */
};

static const struct fence xml_fences[] = {{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {NULL}};
static const struct fence javascript_fences[] = {
    {"/*", "*/"}, {"//", "\n"}, {"`", "`", true}, {"\"", "\"", true}, {"'", "'", true}, {NULL}};
static const struct fence lua_fences[] = {
    {"--[[", "]]"}, {"--[=[", "]=]"}, {"--[==[", "]==]"}, {"--", "\n"},     {"[[", "]]"},
    {"[=[", "]=]"}, {"[==[", "]==]"}, {"\"", "\"", true}, {"'", "'", true}, {NULL}};

static struct span marker_at(struct str text, size_t at, const char *signs)
{
    size_t end = at;

    while (is_one_of(str_at(text, end), signs) && text.ptr[end] == text.ptr[at])
        end++;
    return end - at >= MARKER_LENGTH ? span_of(at, end) : WHOLE_FILE;
}

/* A conflict may open inside a comment, so its closing marker counts too. */
struct span find_conflict_in_code(struct str source, struct code code)
{
    /*
     * Hardly any code has such a run of signs, and a search is quicker than a walk of the tokens.
     */
    if (!str_contains(source, STR("<<<<<<<")) && !str_contains(source, STR(">>>>>>>")))
        return WHOLE_FILE;
    for (const struct token *token = code.tokens; token->type != TOKEN_END; token++) {
        if (!token->starts_line || token->type != TOKEN_SIGN)
            continue;
        struct span marker = marker_at(source, token->span.start, "<");
        if (!span_is_set(marker) && span_is_set(marker_at(source, token->span.start, ">")))
            marker = find_conflict_marker(source);
        if (span_is_set(marker))
            return marker;
    }
    return WHOLE_FILE;
}

/* Returns the offset after the comment or string that starts at `at`, or after that one byte. */
static size_t skip_fenced(struct str text, size_t at, const struct fence *fence)
{
    while (fence->opener && !str_starts(str_skip(text, at), str_from(fence->opener)))
        fence++;
    if (!fence->opener)
        return at + 1;
    bool ends_with_line = is_one_of(text.ptr[at], "\"'");
    for (at += strlen(fence->opener); at < text.len; at++) {
        if (str_starts(str_skip(text, at), str_from(fence->closer)))
            return at + strlen(fence->closer);
        if (ends_with_line && text.ptr[at] == '\n')
            break;
        at += fence->is_string && text.ptr[at] == '\\';
    }
    return at;
}

static bool has_marker_outside(struct str text, const struct fence *fences)
{
    for (size_t at = 0; at < text.len; at = skip_fenced(text, at, fences))
        if ((!at || ends_line(text.ptr[at - 1])) && span_is_set(marker_at(text, at, "<>")))
            return true;
    return false;
}

static const struct fence *fences_of(struct str path)
{
    if (path_has_extension(path, XML_FAMILY))
        return xml_fences;
    if (path_has_extension(path, JAVASCRIPT_FAMILY))
        return javascript_fences;
    return path_has_extension(path, ".lua") ? lua_fences : NULL;
}

static bool language_of(struct str path, enum language *language)
{
    if (path_has_extension(path, CSHARP_FAMILY))
        *language = LANGUAGE_CSHARP;
    else if (path_has_extension(path, C_FAMILY))
        *language = LANGUAGE_C;
    else if (path_has_extension(path, ".py .toml"))
        *language = LANGUAGE_PYTHON;
    else
        return false;
    return true;
}

bool is_structured_text(struct str path)
{
    enum language language;

    return language_of(path, &language) || fences_of(path) || path_has_extension(path, PLAIN_DATA);
}

struct span find_conflict_in_file(struct arena *arena, struct str path, struct str text)
{
    /* Hardly any file has markers, so this quick search spares the lexer. */
    struct span marker = find_conflict_marker(text);
    enum language language;

    if (!span_is_set(marker))
        return marker;
    if (fences_of(path))
        return has_marker_outside(text, fences_of(path)) ? marker : WHOLE_FILE;
    if (!language_of(path, &language))
        return marker;
    struct code code = code_scan(arena, text, language);
    return code.tokens ? find_conflict_in_code(text, code) : marker;
}
