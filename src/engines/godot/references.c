/* How the text of a path or UID becomes a reference, wherever it is written. */
#include "base/path.h"
#include "engines/godot/godot.h"
#include "engines/godot/uid.h"

enum {
    MD5_DIGITS = 32
};

const struct space godot_uids = {
    .noun = "file",
    .key_noun = "UID",
    .missing_rule = RULE_MISSING_ASSET,
    .duplicate_rule = RULE_GUID_COLLISION,
    .is_guid = true,
    .duplicate_help = "in the copy, delete the 'uid' (or its .uid file), and Godot makes a new one",
    .duplicate_matters_if_used = true,
    .is_opaque = true,
    .draw = uid_draw,
    .resolve = godot_resolve_uid,
};
const struct space godot_outputs = {.noun = "imported file"};
const struct space godot_imported = {.noun = "imported file",
                                     .missing_rule = RULE_MISSING_ASSET,
                                     .is_opaque = true,
                                     .resolve = godot_resolve_imported};
const struct space godot_atlases = {
    .noun = "texture", .is_opaque = true, .resolve = godot_resolve_atlas, .resolves_last = true};

const struct site godot_mention_site = {.is_mention = true, .takes_folder = true};

#define EXTERNAL \
    .tag = USE_RESOURCE, .is_inclusion = true, .keys_must_agree = true, .can_take = godot_can_load

const struct site *godot_external_site(struct str class_name)
{
    static const struct site other = {"resource", EXTERNAL};
    static const struct site sites[] = {
        {"texture", GODOT_WANTS(KIND_TEXTURE), EXTERNAL},
        {"script", GODOT_WANTS(KIND_SCRIPT), EXTERNAL},
        {"scene", GODOT_WANTS(KIND_SCENE | KIND_MODEL), EXTERNAL},
        {"sound", GODOT_WANTS(KIND_SOUND), EXTERNAL},
    };
    unsigned kind = godot_kind_of_class(class_name);

    for (size_t i = 0; i < COUNT_OF(sites); i++)
        if (sites[i].wants & kind)
            return &sites[i];
    return &other;
}

struct literal literal_part(struct literal literal, size_t start, size_t end)
{
    struct str part = str_slice(literal.text, start, end);
    size_t length = literal.span.end - literal.span.start;

    if (part.len == literal.text.len)
        return literal;
    if (literal.is_computed || length < literal.text.len)
        return (struct literal){part, literal.span, true};
    /* What the span has beyond the text is its quotes, and a prefix before them. */
    start += literal.span.start + (length - literal.text.len + 1) / 2;
    return (struct literal){part, span_of(start, start + part.len), false};
}

struct godot_facts *godot_facts(struct reader *r)
{
    if (!r->facts.detail)
        r->facts.detail = ARENA_NEW(r->keep, struct godot_facts);
    return (struct godot_facts *)r->facts.detail;
}

bool godot_is_in_add_ons(const struct godot_settings *settings, struct str path)
{
    return path_is_within(path, settings->root) &&
           str_starts(path_below(path, settings->root), STR("addons/"));
}

bool godot_holds_examples(struct reader *r)
{
    struct str path = str_lower(r->arena, godot_res_path(r->arena, r->settings, r->path));

    return str_starts(path, STR("res://addons/")) || str_contains(path, STR("/test")) ||
           str_contains(path, STR("test.")) || str_contains(path, STR("tests."));
}

struct str godot_res_path(struct arena *arena, const struct godot_settings *settings,
                          struct str path)
{
    for (size_t i = 0; i < settings->mounts.count; i++) {
        const struct mount *mount = &settings->mounts.items[i];

        if (path_is_within(path, mount->target))
            return path_join(arena, mount->link, path_below(path, mount->target));
    }
    return str_concat(arena, RES_SCHEME, path_below(path, settings->root));
}

static bool is_disk_path(struct str written)
{
    char second = str_at(written, 1);
    char third = str_at(written, 2);

    return str_at(written, 0) == '/' || (second == ':' && (third == '/' || third == '\\'));
}

static bool is_tidy(struct str path)
{
    char before = '/';

    for (size_t i = 0; i < path.len; before = path.ptr[i++])
        if (path.ptr[i] == '\\' || (before == '/' && (path.ptr[i] == '/' || path.ptr[i] == '.')))
            return false;
    return before != '/';
}

struct str godot_tree_path(struct arena *arena, const struct godot_settings *settings,
                           struct str written, struct str folder)
{
    if (str_take_prefix(&written, RES_SCHEME))
        folder = settings->root;
    else if (is_disk_path(written))
        return path_tidy(arena, str_concat(arena, STR("/"), written));
    else if (str_contains(written, STR("://")))
        return STR("");
    if (is_tidy(written))
        return folder.len ? path_join(arena, folder, written) : written;
    written = str_replace_char(arena, written, '\\', '/');
    return path_tidy(arena, str_format(arena, "./%.*s/%.*s", STR_ARG(folder), STR_ARG(written)));
}

bool godot_is_in_cache(const struct godot_settings *settings, struct str path)
{
    path = path_below(path, settings->root);
    return str_at(path, 0) == '.' && str_among(str_split(&path, '/'), ".godot .import .mono");
}

/* False for what is no file of the project. `spelling` is room for the result's. */
static bool locate(struct reader *r, struct literal name, struct str folder, struct fallback *place,
                   struct spelling *spelling)
{
    const struct godot_settings *settings = r->settings;
    bool is_rooted = str_starts(name.text, RES_SCHEME);

    name = literal_part(name, 0, str_find(name.text, is_rooted ? RES_SCHEME.len : 0, STR("::")));
    *spelling = (struct spelling){.prefix = is_rooted ? RES_SCHEME : STR(""),
                                  .folder = is_rooted ? settings->root : folder,
                                  .may_climb = !is_rooted};
    *place = (struct fallback){
        .key = {&path_space, .text = godot_tree_path(r->arena, settings, name.text, folder)},
        .span = name.span,
        .written = name.text,
        .spelling = name.is_computed ? NULL : spelling,
    };
    return (place->key.text.len || is_rooted || !name.text.len) &&
           !godot_is_in_cache(settings, place->key.text);
}

static bool refer_to_uid(struct reader *r, const struct site *site, struct literal uid)
{
    struct str normal = uid_normal(r->arena, uid.text);

    emit_reference(r, &(struct reference){
                          .site = site,
                          .key = {&godot_uids, .text = normal.len ? normal : uid.text},
                          .span = uid.span,
                          .written = uid.text,
                      });
    return true;
}

/* Why the path cannot be expected to work for others; null if it can. */
static const char *why_foreign(struct str written)
{
    size_t end = str_find(written, 0, STR("://"));

    if (is_disk_path(written))
        return "is a place on one computer's disk, and not in the project";
    if (end != NOT_FOUND && !str_among(str_slice(written, 0, end), "res user local"))
        return "does not start with 'res://', so it leads to no file of the project";
    return NULL;
}

bool godot_refer(struct reader *r, const struct site *site, struct literal name, struct str folder)
{
    struct fallback place;
    struct spelling spelling;

    if (str_starts(name.text, UID_SCHEME))
        return refer_to_uid(r, site, name);
    const char *reason = str_starts(name.text, RES_SCHEME) ? NULL : why_foreign(name.text);
    if (reason) {
        if (!site->is_mention && site->tag != USE_LIBRARY)
            godot_report(r, RULE_MISSING_ASSET, SEVERITY_WARNING, name.span, name.text,
                         "put the file in the project, and write its path with 'res://'",
                         "'%.*s' %s", STR_ARG(name.text), reason);
        return false;
    }
    if (!locate(r, name, folder, &place, &spelling))
        return godot_refer_to_imported(r, &godot_mention_site, name);
    emit_reference(r,
                   &(struct reference){site, place.key, place.span, place.written, place.spelling});
    return true;
}

void godot_refer_by_property(struct reader *r, const struct site *site, struct literal path,
                             struct str property)
{
    struct fallback place;
    struct spelling spelling;

    if (!locate(r, path, STR(""), &place, &spelling)) {
        godot_mention(r, path, false);
        return;
    }
    property = str_copy(r->keep, property);
    emit_reference(
        r, &(struct reference){site, place.key, place.span, place.written, place.spelling,
                               .detail = arena_copy(r->keep, &property, 1, sizeof property)});
}

bool godot_is_uid(struct reader *r, struct str text)
{
    return godot_settings(r)->major >= 4 && str_starts(text, UID_SCHEME) &&
           uid_normal(r->arena, text).len;
}

static void report_malformed(struct reader *r, struct literal uid)
{
    static const char help[] =
        "restore it from version control, or remove it and let Godot write it again";

    if (uid.text.len)
        godot_report(r, RULE_INVALID_META, SEVERITY_WARNING, uid.span, uid.text, help,
                     "'%.*s' is not a UID, so the engine ignores it", STR_ARG(uid.text));
    else
        godot_report(r, RULE_INVALID_META, SEVERITY_WARNING, uid.span, uid.text, help,
                     "the UID is empty");
}

bool godot_refer_by_both(struct reader *r, const struct site *site, struct literal uid,
                         struct literal path)
{
    const struct godot_settings *settings = r->settings;
    struct str normal = settings->major >= 4 ? uid_normal(r->arena, uid.text) : STR("");
    struct fallback place;
    struct spelling spelling;

    if (settings->major >= 4 && !normal.len && span_is_set(uid.span))
        report_malformed(r, uid);
    if (!normal.len || !locate(r, path, path_folder(r->path), &place, &spelling))
        return godot_refer(r, site, path, path_folder(r->path));
    emit_reference(r, &(struct reference){.site = site,
                                          .key = {&godot_uids, .text = normal},
                                          .span = uid.span,
                                          .written = uid.text,
                                          .fallback = &place});
    return true;
}

size_t godot_refer_to_loaded(struct reader *r, const struct site *site, const struct value *leaf,
                             size_t left)
{
    bool is_pair = left > 1 && leaf[1].type == VALUE_LOADED && str_starts(leaf->text, UID_SCHEME) &&
                   !str_starts(leaf[1].text, UID_SCHEME);

    if (!is_pair) {
        godot_refer(r, site, literal_of(*leaf), path_folder(r->path));
        return 1;
    }
    godot_refer_by_both(r, site, literal_of(leaf[0]), literal_of(leaf[1]));
    return 2;
}

/* The importer writes NAME-MD5.EXTENSIONS, the MD5 being that of the source's path. */
bool godot_refer_to_imported(struct reader *r, const struct site *site, struct literal path)
{
    struct str name = path_name(path.text);
    size_t dash = str_find_last(name, '-');

    if (dash == NOT_FOUND || str_at(name, dash + 1 + MD5_DIGITS) != '.' ||
        !godot_is_in_cache(r->settings, godot_tree_path(r->arena, r->settings, path.text, STR(""))))
        return false;
    emit_reference(r,
                   &(struct reference){
                       .site = site,
                       .key = {&godot_imported, .text = str_slice(name, 0, dash + 1 + MD5_DIGITS)},
                       .span = path.span,
                       .written = path.text,
                   });
    return true;
}

void godot_claim_uid(struct reader *r, struct literal uid)
{
    struct str normal = uid_normal(r->arena, uid.text);

    if (godot_settings(r)->major < 4)
        return;
    if (!normal.len)
        report_malformed(r, uid);
    else
        emit_definition(r, &(struct definition){
                               .key = {&godot_uids, .text = normal},
                               .span = uid.span,
                               .written = str_eq(normal, uid.text) ? STR("") : uid.text,
                           });
}
