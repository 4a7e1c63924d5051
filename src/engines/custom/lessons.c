/* Reads `extends`, `assets`, `sidecars` and `files`. schema/assetlint.schema.json mirrors this. */
#include "base/nearest.h"
#include "engines/custom/custom.h"
#include "engines/custom/learner.h"
#include "engines/custom/presets.h"

/* In the order of their enum. */
#define FORMAT_NAMES "text strings json jsonc yaml xml ini toml csv"

static enum format learn_format(struct learner *l, const struct node *entry, bool is_needed)
{
    const struct node *format = config_get(entry, "format");

    if (!format && is_needed)
        config_fail(l->r, entry, STR("use one of: " FORMAT_NAMES), "this entry needs 'format'");
    enum format chosen = learn_choice(l, format, FORMAT_NAMES, "a format", FORMAT_NONE);
    if (!config_get(entry, "header"))
        return chosen;
    bool has_header = learn_flag(l, entry, "header");
    if (chosen != FORMAT_CSV)
        config_fail(l->r, config_get(entry, "header"), STR(""), "'header' needs 'format: csv'");
    return has_header ? FORMAT_CSV : FORMAT_CSV_WITHOUT_HEADER;
}

static unsigned learn_allowances(struct learner *l, const struct node *words, enum format format)
{
    static const unsigned flags[] = {JSON_TEXT_MAY_FOLLOW, JSON_ESCAPED_APOSTROPHE, JSON_BARE_TEXT,
                                     JSON_ANY_CASE};
    unsigned allowances = 0;

    if (words && format != FORMAT_JSON && format != FORMAT_JSONC)
        config_fail(l->r, words, STR(""), "'allow' needs 'format: json' or 'format: jsonc'");
    for (size_t i = 0; i < count_of_items(words); i++)
        allowances |= flags[learn_choice(l, item_of(words, i),
                                         "trailing-text escaped-apostrophe bare-text any-case",
                                         "a liberty that a JSON parser takes", 0)];
    return allowances;
}

static void learn_version(struct learner *l, const struct node *entry, struct file_rule *file)
{
    if (!entry || !config_expect_keys(l->r, entry, "at regex must-be", "'version'"))
        return;
    file->version = learn_extractor(l, entry, file->format);
    file->version_demand =
        learn_choice(l, learn_required(l, entry, "must-be", "'version'"),
                     "at-most equal same-major", "a way to compare versions", VERSION_AT_MOST);
}

static void learn_files(struct learner *l, const struct node *entry)
{
    const char *what = "a 'files' entry";
    const struct node *require = config_get(entry, "require");
    const struct node *defines = config_get(entry, "defines");
    const struct node *references = config_get(entry, "references");
    const struct node *version = config_get(entry, "version");
    const struct node *language = config_get(entry, "language");
    struct file_rule rule = {0};

    config_expect_keys(l->r, entry,
                       "match format header language allow if-contains if-used entry require "
                       "defines references version",
                       what);
    rule.line = learn_entry(l, learn_required(l, entry, "match", what), "files", &rule.match);
    rule.is_entry_point = learn_flag(l, entry, "entry");
    rule.only_if_used = learn_flag(l, entry, "if-used");
    rule.contains = learn_pattern(l, config_get(entry, "if-contains"));
    rule.format = learn_format(l, entry,
                               rule.contains || require || defines || references || version ||
                                   !rule.is_entry_point);
    rule.allowances = learn_allowances(l, config_get(entry, "allow"), rule.format);
    rule.language =
        learn_choice(l, language, STRINGS_SYNTAX_NAMES, "a language", STRINGS_SYNTAX_COUNT);
    if (language && rule.format != FORMAT_STRINGS)
        config_fail(l->r, language, STR(""), "'language' needs 'format: strings'");
    for (size_t i = 0; i < count_of_items(require); i++)
        LIST_ADD(l->arena, &rule.requirements,
                 (struct requirement){learn_selector(l, item_of(require, i), rule.format),
                                      item_of(require, i)->text});
    config_expect(l->r, defines, NODE_LIST, "'defines'");
    for (size_t i = 0; i < node_length(defines); i++)
        learn_define(l, node_item(defines, i), &rule);
    config_expect(l->r, references, NODE_LIST, "'references'");
    for (size_t i = 0; i < node_length(references); i++)
        learn_reference(l, node_item(references, i), &rule);
    learn_version(l, version, &rule);
    globs_file_under(l->arena, &rule.match.globs, &l->lessons->file_index, l->lessons->files.count);
    LIST_ADD(l->arena, &l->lessons->files, rule);
}

static void add_sidecar_rule(struct arena *arena, struct lessons *lessons, struct sidecar_rule rule)
{
    bool is_new_suffix = true;

    for (size_t i = 0; i < lessons->sidecar_suffixes.count; i++)
        is_new_suffix &= !str_eq(lessons->sidecar_suffixes.items[i], rule.scheme.suffix);
    if (is_new_suffix)
        LIST_ADD(arena, &lessons->sidecar_suffixes, rule.scheme.suffix);
    globs_file_under(arena, &rule.assets.globs, &lessons->sidecar_index, lessons->sidecars.count);
    globs_file_under(arena, &rule.except.globs, &lessons->sidecar_index, lessons->sidecars.count);
    LIST_ADD(arena, &lessons->sidecars, rule);
}

static void learn_sidecars(struct learner *l, const struct node *entry)
{
    const char *what = "a 'sidecars' entry";
    const struct node *guid = config_get(entry, "guid");
    const struct node *path = config_get(entry, "path");
    const struct node *root = config_get(entry, "root");
    struct sidecar_rule rule = {.scheme.pairs_with_folders = true};

    config_expect_keys(l->r, entry, "for except suffix format guid path root folders orphan-folder",
                       what);
    rule.line = learn_entry(l, learn_required(l, entry, "for", what), "sidecars for", &rule.assets);
    learn_globs(l, config_get(entry, "except"), &rule.except);
    const struct node *suffix = learn_required(l, entry, "suffix", what);
    rule.scheme.suffix = node_string(suffix);
    if (!rule.scheme.suffix.len || str_contains(rule.scheme.suffix, STR("/")) ||
        str_contains(rule.scheme.suffix, STR("*")))
        config_fail(l->r, suffix, STR("write it like '.meta'"),
                    "'suffix' must be what a sidecar adds to its asset's name");
    rule.format = learn_format(l, entry, guid || path);
    rule.folders_need_one = learn_flag(l, entry, "folders");
    rule.guid = learn_field(l, guid, rule.format);
    rule.path = learn_field(l, path, rule.format);
    rule.root = node_string(root);
    if (root && config_expect(l->r, root, NODE_STRING, "'root'") && !path)
        config_fail(l->r, root, STR(""), "'root' needs 'path'");
    rule.folder_scheme = rule.scheme;
    config_read_severity(l->r, config_get(entry, "orphan-folder"), &rule.folder_scheme.orphan);
    add_sidecar_rule(l->arena, l->lessons, rule);
}

static void learn_document(struct learner *l, const struct node *root)
{
    const struct node *assets = config_get(root, "assets");
    const struct node *sidecars = config_get(root, "sidecars");
    const struct node *files = config_get(root, "files");

    if (assets) {
        struct asset_rule rule = {0};

        rule.line = learn_entry(l, assets, "assets", &rule.match);
        LIST_ADD(l->arena, &l->lessons->assets, rule);
    }
    config_expect(l->r, sidecars, NODE_LIST, "'sidecars'");
    for (size_t i = 0; i < node_length(sidecars); i++)
        learn_sidecars(l, node_item(sidecars, i));
    config_expect(l->r, files, NODE_LIST, "'files'");
    for (size_t i = 0; i < node_length(files); i++)
        learn_files(l, node_item(files, i));
}

static void learn_preset(struct learner *l, const struct node *name)
{
    struct preset_use *use = ARENA_NEW(l->arena, struct preset_use);
    struct config preset;

    *use = (struct preset_use){name, l->lessons->files.count};
    LIST_ADD(l->arena, &l->lessons->presets, use);
    l->preset = use;
    if (config_read(l->r, preset_text(name->text), &preset))
        learn_document(l, preset.document);
}

static void learn_presets(struct learner *l, const struct node *names)
{
    struct map taken = {0};

    for (size_t i = 0; i < count_of_items(names); i++) {
        const struct node *name = item_of(names, i);

        if (config_expect_word(l->r, name, preset_names(l->arena), "a ready configuration") &&
            map_add(l->arena, &taken, name->text))
            learn_preset(l, name);
    }
}

/* Every use of such an id would be undefined, though the fault is in the configuration. */
static void refuse_unknown_id(struct learner *l, const struct id_kind *unknown)
{
    struct nearest nearest = {.wanted = str_from(unknown->space.noun)};

    for (size_t i = 0; i < l->lessons->ids.count; i++)
        if (l->lessons->ids.items[i] != unknown)
            nearest_offer(&nearest, str_from(l->lessons->ids.items[i]->space.noun), NULL);
    struct str near = did_you_mean(l->arena, nearest.best);
    config_fail(l->r, unknown->first_use,
                near.len ? near : STR("add one to the files that define such names"),
                "no 'defines' entry has 'id: %s'", unknown->space.noun);
}

const void *custom_learn(struct config_reader *r, const struct config *config)
{
    struct lessons *lessons = ARENA_NEW(r->arena, struct lessons);
    struct learner l = {.r = r, .arena = r->arena, .lessons = lessons};

    lessons->engine_version = config->engine_version;
    learn_document(&l, config->document);
    learn_presets(&l, config_get(config->document, "extends"));
    for (size_t i = 0; i < lessons->ids.count; i++)
        if (!lessons->ids.items[i]->has_file_scope && !lessons->ids.items[i]->has_project_scope)
            refuse_unknown_id(&l, lessons->ids.items[i]);
    return lessons;
}
