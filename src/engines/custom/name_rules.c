/* Reads the items of `defines` and `references`. */
#include "engines/custom/conditions.h"
#include "engines/custom/kinds.h"

struct id_kind *learn_id(struct learner *l, const struct node *name)
{
    if (!name || !config_expect(l->r, name, NODE_STRING, "'id'"))
        return NULL;
    void **place = map_place(l->arena, &l->lessons->ids_by_name, name->text);
    if (*place)
        return *place;
    struct id_kind *id = *place = ARENA_NEW(l->arena, struct id_kind);
    id->space = (struct space){.noun = str_copy(l->arena, name->text).ptr,
                               .missing_rule = RULE_UNDEFINED_ID,
                               .duplicate_rule = RULE_DUPLICATE_ID,
                               .resolve = custom_resolve};
    id->first_use = name;
    LIST_ADD(l->arena, &l->lessons->ids, id);
    return id;
}

void learn_define(struct learner *l, const struct node *entry, struct file_rule *file)
{
    const char *what = "a 'defines' entry";
    struct define_rule rule;

    config_expect_keys(l->r, entry, EXTRACTOR_KEYS " id scope ignore-case redefine", what);
    rule.values = learn_extractor(l, entry, file->format);
    rule.id = learn_id(l, learn_required(l, entry, "id", what));
    rule.is_file_scope = learn_choice(l, config_get(entry, "scope"), "project file", "a scope", 0);
    if (rule.id) {
        rule.id->has_file_scope |= rule.is_file_scope;
        rule.id->has_project_scope |= !rule.is_file_scope;
        rule.id->ignores_case |= learn_flag(l, entry, "ignore-case");
        if (learn_flag(l, entry, "redefine")) {
            rule.id->space.duplicate_rule = RULE_NONE;
            rule.id->space.last_wins = true;
        }
    }
    LIST_ADD(l->arena, &file->defines, rule);
}

static void learn_templates(struct learner *l, const struct node *path, struct reference_rule *rule)
{
    unsigned kinds = 0;

    for (size_t i = 0; i < count_of_items(path); i++) {
        struct path_template template = template_read(l->r, item_of(path, i), rule->values.regex,
                                                      rule->values.at ? &rule->fields : NULL);

        kinds |= kind_by_extension(template.source);
        rule->has_wildcards |= template.has_wildcards;
        rule->site.takes_folder |= template.is_folder;
        LIST_ADD(l->arena, &rule->templates, template);
    }
    for (size_t i = 0; i < rule->fields.count; i++) {
        struct field *field = &rule->fields.items[i];

        field->line = learn_line(l, LINE_FIELD, field->written_in->span, field->name);
    }
    bool is_one_kind = kinds && !(kinds & (kinds - 1));
    if (is_one_kind && kinds != KIND_DATA)
        rule->site.noun = kind_name(kinds);
    if (rule->site.takes_folder && !kinds)
        rule->site.noun = "folder";
    rule->site.backslash_is_case = true;
    l->lessons->searches_paths |= rule->has_wildcards;
}

static void learn_provided(struct learner *l, const struct node *entry, struct reference_rule *rule)
{
    str_list names = learn_words(l, config_get(entry, "provided"), "a provided name");

    for (size_t i = 0; i < names.count; i++)
        name_set_add(l->arena, &rule->provided, names.items[i]);
    names = learn_words(l, config_get(entry, "unsure"), "a name");
    for (size_t i = 0; i < names.count; i++)
        name_set_add(l->arena, &rule->unsure, names.items[i]);
    rule->provided_by = config_get(entry, "provided-by");
    config_expect(l->r, rule->provided_by, NODE_STRING, "'provided-by'");
}

static const struct jsonpath *learn_sibling(struct learner *l, const struct node *name)
{
    const struct jsonpath *path = field_compile(l->arena, node_string(name));

    if (name && !path)
        config_fail(l->r, name, STR("write a field's name, like 'w', 'rect.w' or 'rect[2]'"),
                    "this names no field");
    return path;
}

static void learn_region(struct learner *l, const struct node *region, struct reference_rule *rule)
{
    static const char *const sides[] = {"x", "y", "width", "height"};

    if (!region || !config_expect_keys(l->r, region, "each x y width height", "'region'"))
        return;
    if (!rule->values.at || !rule->templates.count)
        config_fail(l->r, region, STR(""), "'region' needs 'at' and 'path'");
    rule->region.each = learn_sibling(l, config_get(region, "each"));
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        rule->region.sides[i] = learn_sibling(l, learn_required(l, region, sides[i], "'region'"));
}

/* A flag that means something only for a reference by path. */
static bool learn_path_flag(struct learner *l, const struct node *entry, const char *key)
{
    bool is_set = learn_flag(l, entry, key);

    if (is_set && !config_get(entry, "path"))
        config_fail(l->r, entry, STR(""), "'%s' needs 'path'", key);
    return is_set;
}

static void learn_demands(struct learner *l, const struct node *entry, struct reference_rule *rule)
{
    rule->needs_own_folder = learn_path_flag(l, entry, "if-own-folder-exists");
    rule->needs_folder = learn_path_flag(l, entry, "if-folder-exists") || rule->needs_own_folder;
    rule->ignores_case = learn_path_flag(l, entry, "ignore-case");
    rule->refuses_dots = learn_path_flag(l, entry, "no-dots");
    if (learn_path_flag(l, entry, "not-empty"))
        rule->site.formats = &any_content;
    rule->is_acyclic = learn_flag(l, entry, "acyclic");
    rule->site.is_inclusion = rule->is_acyclic && !rule->id;
    l->lessons->has_acyclic_ids |= rule->is_acyclic && rule->id;
    if (rule->is_acyclic && rule->id && !rule->values.at)
        config_fail(l->r, entry, STR(""), "'acyclic' with 'id' needs 'at'");
}

static void learn_severity(struct learner *l, const struct node *entry, struct site *site)
{
    const struct node *node = config_get(entry, "severity");

    config_read_severity(l->r, node, &site->missing);
    site->wrong_case = site->missing;
    config_read_severity(l->r, config_get(entry, "wrong-case"), &site->wrong_case);
    site->is_mention = site->missing == SEVERITY_OFF;
    /* That of a ready configuration is a default, which `rules` may change. */
    site->is_severity_chosen = node && !l->preset;
}

void learn_reference(struct learner *l, const struct node *entry, struct file_rule *file)
{
    struct reference_rule *rule = ARENA_NEW(l->arena, struct reference_rule);
    const struct node *decode = config_get(entry, "decode");

    config_expect_keys(l->r, entry,
                       EXTRACTOR_KEYS
                       " path guid id decode severity if-folder-exists if-used "
                       "companion provided provided-by unsure region acyclic ignore-case no-dots "
                       "not-empty if-own-folder-exists wrong-case unsure-if unverified-if",
                       "a 'references' entry");
    rule->values = learn_extractor(l, entry, file->format);
    learn_templates(l, config_get(entry, "path"), rule);
    rule->id = learn_id(l, config_get(entry, "id"));
    rule->decodes_uri = decode && config_expect_word(l->r, decode, "uri", "a decoding");
    learn_demands(l, entry, rule);
    learn_region(l, config_get(entry, "region"), rule);
    rule->is_companion = learn_flag(l, entry, "companion");
    rule->only_if_used = learn_flag(l, entry, "if-used") || file->only_if_used;
    learn_severity(l, entry, &rule->site);
    learn_conditions(l, entry, rule);
    learn_provided(l, entry, rule);
    rule->values.may_fold_repeats = !rule->refuses_dots;
    rule->takes_any_key = file->format == FORMAT_STRINGS && !rule->values.after.count;
    rule->site.is_guess = rule->site.is_mention && rule->takes_any_key;
    l->lessons->searches_paths |= rule->takes_any_key;
    rule->mention = rule->site;
    rule->mention.is_mention = true;
    rule->mention.is_inclusion = false;
    rule->mention.tag = SITE_OF_PART;
    if ((rule->templates.count > 0) + (rule->id != NULL) + learn_flag(l, entry, "guid") != 1)
        config_fail(l->r, entry, STR("to check a value in two ways, write two entries"),
                    "a 'references' entry needs exactly one of 'path', 'guid: true' and 'id'");
    LIST_ADD(l->arena, &file->references, rule);
}
