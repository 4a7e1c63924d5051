/* The includes of a Godot 4 shader, after shader_preprocessor.cpp. */
#include "base/path.h"
#include "engines/godot/godot.h"

static const struct site include = {"include", .tag = USE_RESOURCE, .is_inclusion = true,
                                    .consequence = "so the shader does not compile"};
static const struct site conditional_include = {
    "include",
    .tag = USE_RESOURCE,
    .missing = SEVERITY_WARNING,
    .is_inclusion = true,
    .is_conditional = true,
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

void godot_read_shader(struct reader *r, struct code code)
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
