/* Scripts and shaders, in files of their own or built into a scene. */
#include "base/unicode.h"
#include "engines/godot/presets.h"
#include "engines/godot/script.h"
#include "syntax/conflicts.h"

static enum language language_of(unsigned role)
{
    if (role == GODOT_SHADER)
        return LANGUAGE_C;
    return role == GODOT_CSHARP ? LANGUAGE_CSHARP : LANGUAGE_GDSCRIPT;
}

void godot_index_code(struct arena *arena, struct godot_settings *settings)
{
    godot_index_declarations(&settings->sieve);
    godot_index_abilities(&settings->sieve);
    godot_index_calls(arena, settings);
    godot_index_loads(arena, settings);
    godot_index_listings(&settings->sieve);
}

static void read_tokens(struct reader *r, struct str source, struct code code, unsigned role)
{
    if (role == GODOT_SHADER) {
        godot_define_uniforms(r, code);
        if (godot_settings(r)->major >= 4) /* 3 has no #include */
            godot_read_shader(r, code);
        return;
    }
    godot_read_handler_mentions(r, source, role == GODOT_CSHARP);
    struct script_code script = find_cues(r->arena, code, &godot_settings(r)->sieve);
    if (role == GODOT_SCRIPT)
        godot_read_gdscript(r, script, role != r->role);
    else
        godot_read_csharp(r, source, script);
    godot_read_loads(r, script, language_of(role));
    godot_read_listings(r, script);
}

/* One bad byte is enough, even in a comment: GDScript::load_source_code. */
static void check_encoding(struct reader *r, struct str bytes)
{
    size_t at = utf8_find_invalid(bytes);

    if (at != NOT_FOUND)
        godot_report(r, RULE_SYNTAX_ERROR, SEVERITY_ERROR, span_of(at, at + 1), STR(""),
                     "save it as UTF-8", "this script is %s, so the engine refuses to load it",
                     is_utf16(bytes) ? "UTF-16" : "not valid UTF-8");
}

void godot_read_code(struct reader *r)
{
    struct str bytes;

    if (!read_bytes(r, &bytes))
        return;
    if (r->role == GODOT_SCRIPT)
        check_encoding(r, bytes);
    struct str source = text_decode(r->arena, bytes);
    struct code code = read_code_in(r, source, language_of(r->role));
    if (code.tokens)
        read_tokens(r, source, code, r->role);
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
    struct span marker = find_conflict_in_code(code.text, scanned);
    if (span_is_set(marker)) {
        size_t start = written_offset(&cursor, marker.start);

        emit_merge_conflict(r, span_of(start, written_offset(&cursor, marker.end)));
        return;
    }
    /* The quotes of a string are escaped in the scene, so its span is to hold just the text. */
    for (; token->type != TOKEN_END; token++) {
        size_t length = token->span.end - token->span.start;
        size_t quotes = length > token->text.len ? length - token->text.len : 0;
        size_t start = written_offset(&cursor, token->span.start + (quotes + 1) / 2);

        token->span = span_of(start, written_offset(&cursor, token->span.end - quotes / 2));
    }
    read_tokens(r, code.text, scanned, role);
}
