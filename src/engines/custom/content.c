/* Applies every matching `files` entry to one file. */
#include "base/path.h"
#include "base/version.h"
#include "engines/custom/conditions.h"

static struct str major_of(struct str version)
{
    return str_split(&version, '.');
}

static void check_version(struct source_file *file, const void *context, const struct value *value)
{
    static const char *const complaints[] = {
        [VERSION_AT_MOST] = "later than",
        [VERSION_EQUAL] = "not",
        [VERSION_SAME_MAJOR] = "of another major version than",
    };
    enum version_demand demand = ((const struct file_rule *)context)->version_demand;
    struct str ours = file->settings->lessons->engine_version;
    struct str theirs = str_skip(value->text, to_lower(value->text.ptr[0]) == 'v');
    int order = demand == VERSION_SAME_MAJOR ? version_compare(major_of(theirs), major_of(ours))
                                             : version_compare(theirs, ours);
    struct finding finding = {RULE_VERSION_MISMATCH, .span = value->span, .target = value->text};

    if (!ours.len)
        return;
    if (!is_digit(str_at(theirs, 0))) {
        finding.rule = RULE_SCHEMA_ERROR;
        finding.severity = SEVERITY_WARNING;
        finding.message = str_format(file->r->arena, "'%.*s' is no version, so it was not compared",
                                     STR_ARG(value->text));
        finding.help = str_format(file->r->arena, "write it like %.*s", STR_ARG(ours));
    } else if (demand == VERSION_AT_MOST ? order > 0 : order != 0) {
        finding.message = str_format(
            file->r->arena, "this file is for version %.*s, which is %s the project's %.*s",
            STR_ARG(theirs), complaints[demand], STR_ARG(ours));
        finding.help = STR("save it with the project's version, or update 'engine-version' "
                           "in " CONFIG_NAME);
    } else {
        return;
    }
    emit_finding(file->r, &finding);
}

struct omission {
    struct source_file *file;
    struct str wanted;
};

static void report_gap(void *context, const struct member *holder)
{
    const struct omission *gap = context;
    struct reader *r = gap->file->r;
    struct span span = node_mark(holder->key ? holder->key : holder->value);
    struct str name = gap->wanted;

    str_take_prefix(&name, STR("$."));
    if (source_is_first(gap->file, (struct key){.text = name}, span, false))
        emit_finding(r, &(struct finding){
                            .rule = RULE_SCHEMA_ERROR,
                            .span = span,
                            .target = name,
                            .message = str_format(r->arena, "the required field '%.*s' is absent",
                                                  STR_ARG(name)),
                            .help = STR("add it; 'require' in " CONFIG_NAME " asks for it"),
                        });
}

static void check_requirement(struct source_file *file, const struct requirement *requirement,
                              const struct node *documents)
{
    struct omission gap = {file, requirement->source};
    bool is_empty = true;

    for (size_t i = 0; i < documents->count && !file->has_given_up; i++) {
        const struct node *document = node_item(documents, i);

        if (yaml_is_null(document))
            continue;
        is_empty = false;
        if (!jsonpath_find_gaps(requirement->at, document, report_gap, &gap))
            source_give_up(file, requirement->source);
    }
    if (is_empty && !file->has_given_up)
        report_gap(&gap, &(struct member){0});
}

static void read_entry(struct source_file *file, const struct file_rule *rule)
{
    file->language = rule->language;
    file->format = rule->format;
    file->allowances = rule->allowances;

    const struct node *documents = source_documents(file, rule->format);
    if (documents) {
        for (size_t i = 0; i < rule->requirements.count; i++)
            check_requirement(file, &rule->requirements.items[i], documents);
        for (size_t i = 0; i < rule->defines.count; i++)
            source_extract(file, rule->format, &rule->defines.items[i].values, source_define,
                           &rule->defines.items[i]);
        for (size_t i = 0; i < rule->references.count; i++)
            source_extract(file, rule->format, &rule->references.items[i]->values, source_refer,
                           rule->references.items[i]);
        source_extract(file, rule->format, &rule->version, check_version, rule);
    }
    if (documents && !file->has_given_up)
        return;
    source_tally_unread(file, rule->line);
    for (size_t i = 0; i < rule->defines.count; i++)
        emit_open_scope(file->r, &rule->defines.items[i].id->space,
                        rule->defines.items[i].is_file_scope ? file->r->path : STR(""));
}

void custom_read(struct reader *r)
{
    const struct custom_settings *settings = r->settings;
    const struct lessons *lessons = settings->lessons;
    struct source_file file = {r, settings, path_below(r->path, settings->root),
                               .language = STRINGS_SYNTAX_COUNT,
                               .scanned_as = STRINGS_SYNTAX_COUNT};
    const struct sidecar_rule *sidecar =
        r->role & CUSTOM_SIDECAR ? &lessons->sidecars.items[r->role >> CUSTOM_RULE_SHIFT] : NULL;
    struct str suffix = r->role & CUSTOM_BUILT_IN_SIDECAR ? path_extension(r->path) : STR("");
    struct source_summary summary = {0};
    bool is_always_opened = sidecar;

    if (sidecar) {
        suffix = sidecar->scheme.suffix;
        custom_read_sidecar(&file, sidecar);
    }
    number_list candidates = glob_index_find(r->arena, &lessons->file_index, file.path);
    for (size_t i = 0; r->role & CUSTOM_CONTENT && i < candidates.count; i++) {
        const struct file_rule *rule = &lessons->files.items[candidates.items[i]];

        if (!file_rule_applies(rule, file.path, suffix, NULL))
            continue;
        r->facts.is_entry_point |= rule->is_entry_point;
        if (rule->format == FORMAT_NONE || !source_may_contain(&file, rule->contains))
            continue;
        *(rule->only_if_used ? &summary.only_if_used : &is_always_opened) = true;
        read_entry(&file, rule);
    }
    summary.only_if_used &= !is_always_opened;
    summary.conditions = conditions_met_by(&file);
    summary.tally_count = file.tallies.count;
    summary.tallies =
        arena_copy(r->keep, file.tallies.items, file.tallies.count, sizeof(struct tally));
    if (summary.tally_count || summary.conditions || summary.only_if_used)
        r->facts.detail = arena_copy(r->keep, &summary, 1, sizeof summary);
}

const struct source_summary *source_summary_of(const struct view *view,
                                               const struct reading *reading)
{
    static const struct source_summary empty;

    return reading->part == view->part && reading->facts && reading->facts->detail
               ? reading->facts->detail
               : &empty;
}
