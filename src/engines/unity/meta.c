/* A .meta file: its asset's GUID, what its importer refers to, and the sprites of a sheet. */
#include "base/path.h"
#include "base/unicode.h"
#include "engines/unity/document.h"
#include "engines/unity/models.h"
#include "syntax/markers.h"

/* The rest of the first line that holds `key`. The search is quickest if its first byte is rare. */
static struct str value_after(struct str text, struct str key)
{
    size_t at = str_find(text, 0, key);

    if (at == NOT_FOUND)
        return STR("");
    text = str_skip(text, at + key.len);
    return str_trim(str_split(&text, '\n'));
}

static struct str take_guid_line(struct str *rest, char line_end)
{
    while (rest->len) {
        struct str line = str_split(rest, line_end);

        if (str_starts(line, STR("guid:")))
            return line;
    }
    return STR("");
}

static struct str guid_on(struct str line)
{
    struct str guid = str_trim(str_skip(line, STR("guid:").len));
    char first = str_at(guid, 0);

    return (first == '"' || first == '\'') ? str_slice(guid, 1, guid.len - 1) : guid;
}

struct str unity_meta_guid(struct str text)
{
    str_take_prefix(&text, UTF8_BOM);
    return guid_on(take_guid_line(&text, scan_line_end(text)));
}

static void define(struct reader *r, struct str text, struct str guid, bool is_assumed)
{
    struct definition definition = {
        .key = unity_guid_key(r->arena, guid),
        .span = unity_span(text, guid),
        .is_assumed = is_assumed,
    };

    if (r->role == UNITY_FOREIGN_META)
        definition.key.space = &unity_foreign_guids;
    if (!str_eq(guid, definition.key.text))
        definition.written = guid;
    emit_definition(r, &definition);
    if (!is_assumed && unity_is_typed_guid(definition.key.text))
        emit_finding(r, &(struct finding){
                            .rule = RULE_WEAK_GUID,
                            .span = definition.span,
                            .target = guid,
                            .cause = STR("typed"),
                            .message = STR("this GUID looks typed rather than drawn at random, so "
                                           "an asset of some package may have it too"),
                        });
}

/* Either side of a conflict may win. */
static void assume_every_guid(struct reader *r, struct str text)
{
    for (struct str rest = text; rest.len;) {
        struct str guid = guid_on(take_guid_line(&rest, '\n'));

        if (unity_is_guid(guid))
            define(r, text, guid, true);
    }
}

static void report_invalid(struct reader *r, struct str text)
{
    struct str rest = text;
    struct str line = str_trim(take_guid_line(&rest, '\n'));
    struct str guid = guid_on(line);
    const char *fault =
        unity_is_guid(guid) ? "its GUID is all zeros" : "its GUID is not 32 hexadecimal digits";

    emit_finding(r, &(struct finding){
                        .rule = RULE_INVALID_META,
                        .span = unity_span(text, line),
                        .target = guid,
                        .message = str_format(r->arena, "the editor ignores '%.*s': %s",
                                              STR_ARG(path_stem(r->path)),
                                              guid.len ? fault : "its .meta has no GUID"),
                        .help = STR("restore the .meta from an earlier version, so that "
                                    "references to the asset still hold"),
                    });
}

/* Any reference may lead here, so it counts as used. The review judges the finding. */
static void hide_guid(struct reader *r, struct str text, struct str guid)
{
    emit_open_scope(r, &unity_guids, STR(""));
    r->facts.unread = GAP_UNSUPPORTED;
    r->facts.hides_little = true;
    if (r->role == UNITY_ORPHAN_META)
        return;
    r->facts.is_entry_point = true;
    emit_definition(r, &(struct definition){.key = {&unity_tuanjie_guids, .text = guid},
                                            .span = unity_span(text, guid)});
    emit_finding(r, &(struct finding){
                        .rule = RULE_INVALID_META,
                        .span = unity_span(text, guid),
                        .target = guid,
                        .cause = UNITY_TUANJIE_GUID,
                        .message = str_format(
                            r->arena, "Unity ignores '%.*s': only Tuanjie reads this form of GUID",
                            STR_ARG(path_stem(r->path))),
                        .help = STR("restore a .meta that has the GUID as 32 hexadecimal digits"),
                    });
}

static void refer_to_assets(struct reader *r, struct str text)
{
    for (size_t at = 0; (at = str_find(text, at, STR("{fileID: "))) != NOT_FOUND; at++) {
        struct str guid;
        int64_t id;

        if (scan_pointer(str_slice(text, at, at + SCAN_MARGIN), &id, &guid) && guid.len)
            unity_emit_guid(r, &unity_quiet_site, guid, unity_span(text, guid));
    }
}

/* Without its importer's settings, only a name with no extension suggests a folder. */
static bool is_of_folder(const struct reader *r, struct str text)
{
    return str_contains(text, STR("\nfolderAsset: yes")) ||
           (!str_contains(text, STR("Importer:")) && !path_extension(path_stem(r->path)).len);
}

/* Type 8 is Sprite. Old editors also make sprites under other types, but never in mode 0. */
static void read_texture(struct reader *r, struct str text)
{
    static const struct unity_meta plain = {.makes_no_sprite = true};
    static const struct unity_meta single = {.makes_one_sprite = true};
    static const struct unity_meta once_sliced = {.makes_one_sprite = true, .remembers_ids = true};
    struct str mode = value_after(text, STR("spriteMode:"));
    struct str type = value_after(text, STR("textureType:"));

    if (str_is(mode, "0") && type.len && !str_is(type, "8"))
        r->facts.detail = &plain;
    else if (str_is(mode, "1") && str_is(type, "8"))
        r->facts.detail = str_contains(text, STR("213: ")) ? &once_sliced : &single;
    else if (str_is(mode, "2") && str_is(type, "8"))
        unity_read_sheet(r, text);
}

static void read_model(struct reader *r, struct str text)
{
    struct unity_meta meta = {.importer = unity_read_model_importer(r, text)};

    r->facts.detail = arena_copy(r->keep, &meta, 1, sizeof meta);
}

static void read_importer(struct reader *r, struct str text)
{
    static const struct unity_meta folder = {.is_folder = true};

    refer_to_assets(r, text);
    if (r->role == UNITY_ORPHAN_META) {
        r->facts.detail = is_of_folder(r, text) ? &folder : NULL;
        return;
    }
    struct str bundle = value_after(text, STR("BundleName:"));
    r->facts.is_entry_point |= bundle.len && !str_among(bundle, "'' \"\"");
    /* The importer of input actions can write a class that holds all of them. */
    if (str_ends(r->path, STR(".inputactions.meta")))
        r->facts.is_entry_point |= str_is(value_after(text, STR("generateWrapperCode:")), "1");
    if (str_contains(text, STR("TextureImporter:")))
        read_texture(r, text);
    else if ((!r->only_links || r->asked_name.len) && str_contains(text, STR("\nModelImporter:")))
        read_model(r, text);
}

const struct unity_meta *unity_meta_of(const struct view *view, const struct file *file)
{
    const struct reading *reading = file_reading(file, view->part);

    if (!reading || !reading->facts)
        return NULL;
    return reading->role == UNITY_META_FILE || reading->role == UNITY_ORPHAN_META
               ? reading->facts->detail
               : NULL;
}

void unity_read_meta(struct reader *r)
{
    struct str text;

    if (!read_bytes(r, &text)) {
        emit_open_scope(r, &unity_guids, STR(""));
        return;
    }
    text = scan_with_line_feeds(r->arena, text_decode(r->arena, text));
    struct str guid = unity_meta_guid(text);
    if (r->role == UNITY_FOREIGN_META) {
        if (unity_is_guid(guid))
            define(r, text, guid, true);
        else if (unity_is_tuanjie_guid(guid))
            emit_open_scope(r, &unity_guids, STR(""));
        return;
    }
    struct span marker = find_any_conflict_marker(text);
    if (span_is_set(marker)) {
        emit_merge_conflict(r, marker);
        assume_every_guid(r, text);
        return;
    }
    /* The editor deletes an orphan, so its GUID collides with none. */
    if (unity_is_guid(guid) && !str_is(guid, "00000000000000000000000000000000"))
        define(r, text, guid, r->role == UNITY_ORPHAN_META);
    else if (unity_is_tuanjie_guid(guid))
        hide_guid(r, text, guid);
    else if (r->role != UNITY_ORPHAN_META)
        report_invalid(r, text);
    read_importer(r, text);
    if (r->role == UNITY_META_FILE && r->facts.definition_count)
        unity_define_load_names(r, text);
}
