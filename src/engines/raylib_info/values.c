/* The values of sprites and emitters, in each version of the loader. */
#include "engines/raylib_info/raylib_info.h"

struct form {
    const char *format;
    const char *layout; /* for people */
};

/* Both lists start with the newest and longest, and end with a null format. */
static const struct form sprite_forms[] = {
    {"%f,%f,%f,%f,%d,%d,%d", "TEXTURE,x,y,width,height,frames,frames per row,speed"},
    {"%f,%f,%f,%f,%d,%d", "TEXTURE,x,y,width,height,frames,speed"},
    {0},
};
static const struct form emitter_forms[] = {
    {"%c,%f-%f,%f-%f,%f-%f,%f-%f,%f-%f,%f,%c",
     "b or s, five ranges such as 0-360, a delay, and 1 or 0"},
    {"%c,%f-%f,%f-%f,%f-%f,%f,%c", "b or s, three ranges such as 0-360, a delay, and 1 or 0"},
    {"%c,%f-%f,%f-%f,%f-%f,%c", "b or s, three ranges such as 0-360, and 1 or 0"},
    {0},
};

/* The start of any form passes for an older one, so an older one must be all that is written. */
static const struct form *form_written(struct str value, const struct form *forms)
{
    for (const struct form *form = forms; form->format; form++) {
        struct raylib_scan scan = raylib_scan(value, form->format);

        if (scan.is_complete && (form == forms || scan.ends_cleanly))
            return form;
    }
    return NULL;
}

/* Null for a loader that the game has changed. */
static const struct form *form_read(const char *format, const struct form *forms)
{
    while (forms->format && raylib_field_count(forms->format) != raylib_field_count(format))
        forms++;
    return forms->format ? forms : NULL;
}

/* With a null `format`, any of the forms will do. */
static bool check_form(struct reader *r, const struct raylib_line *line, struct str value,
                       const char *format, const struct form *forms)
{
    const char *noun = forms == sprite_forms ? "sprite" : "emitter";
    const struct form *written = form_written(value, forms);
    const struct form *wanted = format ? form_read(format, forms) : forms;
    bool is_other_version = format && written && wanted && written != wanted;
    bool scans = format ? raylib_scan(value, format).is_complete : written != NULL;
    struct finding finding = {.span = line->value.span};

    if (scans && !is_other_version)
        return true;
    if (is_other_version) {
        finding.rule = RULE_VERSION_MISMATCH;
        finding.message = str_format(
            r->arena, "the %s '%.*s' has the %zu values of %s loader, but this game's reads %zu",
            noun, STR_ARG(line->name.text), raylib_field_count(written->format),
            written > wanted ? "an older" : "a newer", raylib_field_count(format));
        finding.help = str_format(r->arena, "write %s", wanted->layout);
    } else {
        finding.rule = RULE_SCHEMA_ERROR;
        finding.message =
            str_format(r->arena, "the engine cannot read these values, so it drops the %s '%.*s'",
                       noun, STR_ARG(line->name.text));
        finding.help = str_format(r->arena, "write %s; put no blank before a comma",
                                  wanted ? wanted->layout : format);
    }
    raylib_report(r, line, finding);
    return false;
}

struct raylib_piece raylib_sprite_texture(const struct raylib_line *line)
{
    struct str rest = line->value.text;

    while (str_take_prefix(&rest, STR(",")))
        continue;
    size_t start = line->value.span.end - rest.len;
    struct str name = str_split(&rest, ',');
    return (struct raylib_piece){name, span_of(start, start + name.len)};
}

static struct str sprite_numbers(const struct raylib_line *line)
{
    return str_skip(line->value.text,
                    raylib_sprite_texture(line).span.end + 1 - line->value.span.start);
}

const char *raylib_infer_sprite_format(struct str text)
{
    const struct form *inferred = sprite_forms;
    const struct raylib_table *table = NULL;
    struct raylib_line line;

    for (size_t offset = 0; raylib_next_line(text, &offset, &line);) {
        if (str_starts(line.whole.text, STR("-")))
            table = raylib_section(line.whole.text);
        if (table != &raylib_tables[RAYLIB_SPRITES] || !line.is_entry || line.is_remark)
            continue;
        if (raylib_scan(sprite_numbers(&line), sprite_forms[0].format).is_complete)
            return sprite_forms[0].format;
        if (raylib_scan(sprite_numbers(&line), sprite_forms[1].format).is_complete)
            inferred = &sprite_forms[1];
    }
    return inferred->format;
}

bool raylib_read_frames(struct reader *r, const struct raylib_line *line, const char *format,
                        struct raylib_frames *frames)
{
    const struct form *form = form_read(format, sprite_forms);

    if (!check_form(r, line, sprite_numbers(line), format, sprite_forms))
        return false;
    if (!form)
        return true;
    struct raylib_scan scan = raylib_scan(sprite_numbers(line), format);
    const double *n = scan.numbers;
    double count = n[4] == 0 ? 1 : n[4];
    *frames =
        (struct raylib_frames){n[0], n[1], n[2], n[3], count, form == sprite_forms ? n[5] : count};
    if (frames->per_row == 0)
        raylib_report(r, line,
                      (struct finding){
                          .rule = RULE_SCHEMA_ERROR,
                          .span = line->value.span,
                          .message = str_format(r->arena,
                                                "the sprite '%.*s' has 0 frames per row, and the "
                                                "engine divides by that when it draws",
                                                STR_ARG(line->name.text)),
                          .help = STR("make the sixth number 1 or more"),
                      });
    return true;
}

bool raylib_check_emitter(struct reader *r, const struct raylib_line *line, const char *format)
{
    struct str letter = str_slice(line->value.text, 0, 1);

    if (!check_form(r, line, line->value.text, format, emitter_forms))
        return false;
    if (!str_among(letter, "b s"))
        raylib_report(r, line,
                      (struct finding){
                          .rule = RULE_SCHEMA_ERROR,
                          .severity = SEVERITY_WARNING,
                          .span = span_of(line->value.span.start, line->value.span.start + 1),
                          .message = str_format(r->arena, "the engine has no emitter type '%.*s'",
                                                STR_ARG(letter)),
                          .help = STR("write 'b' for a burst or 's' for a stream"),
                      });
    return true;
}
