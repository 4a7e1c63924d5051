/* player_spr.info, the player's sprites in the order of their states (scenes/player_ent.c). */
#include "base/unicode.h"
#include "engines/raylib_info/raylib_info.h"

enum {
    PLAYER_SPRITES = 12
};

static const struct site sprite_site = {
    .tag = RAYLIB_ANY_MANIFEST,
    .consequence = "so the game crashes at start-up",
    .help = "define the sprite in the manifest, or name another",
};

static bool has_more_entries(struct str text, size_t offset)
{
    struct raylib_line line;

    while (raylib_next_line(text, &offset, &line))
        if (line.is_entry && !line.is_remark)
            return true;
    return false;
}

/* A commented-out line is looked up like any other, so its miss stays an error. */
static void read_sprite(struct reader *r, const struct raylib_line *line, struct str text)
{
    /* The loader takes a byte order mark for part of the name. */
    struct span name =
        span_of(line->has_bom ? line->whole.span.start - UTF8_BOM.len : line->name.span.start,
                line->name.span.end);

    emit_reference(r, &(struct reference){
                          .site = &sprite_site,
                          .key = {.space = &raylib_tables[RAYLIB_SPRITES].names,
                                  .text = str_slice(text, name.start, name.end)},
                          .span = name,
                          .detail = ARENA_NEW(r->keep, struct raylib_entry),
                      });
}

static void report_bad_values(struct reader *r, const struct raylib_line *line)
{
    raylib_report(r, line,
                  (struct finding){
                      .rule = RULE_SCHEMA_ERROR,
                      .span = line->value.span,
                      .message = STR("the engine cannot read these values, and stops reading here"),
                      .help = STR("write x,y and two anchors, such as 0,0,bc,bc"),
                  });
}

/* `end` is where the next line starts. */
static void report_early_end(struct reader *r, const struct raylib_line *line, size_t end)
{
    emit_finding(r, &(struct finding){
                        .rule = RULE_SYNTAX_ERROR,
                        .span = line->whole.text.len ? line->whole.span
                                                     : span_of(line->whole.span.start, end),
                        .message = STR("the engine stops at this line, which is no entry, "
                                       "and never reads the sprites below"),
                        .help = STR("remove the line: this file allows no blank lines or remarks"),
                    });
}

void raylib_read_player_sprites(struct reader *r)
{
    struct raylib_line line;
    struct str text;
    size_t offset = 0;

    if (!raylib_read_text(r, &text))
        return;
    for (size_t i = 0; i < PLAYER_SPRITES && raylib_next_line(text, &offset, &line); i++) {
        raylib_report_broken_line(r, &line);
        /* Old versions have no anchors. */
        if (line.is_entry && raylib_scan(line.value.text, "%f,%f").is_complete) {
            read_sprite(r, &line, text);
            continue;
        }
        if ((!line.is_entry || line.is_remark) && has_more_entries(text, offset)) {
            report_early_end(r, &line, offset);
            return;
        }
        if (!line.is_entry)
            return;
        report_bad_values(r, &line);
    }
}
