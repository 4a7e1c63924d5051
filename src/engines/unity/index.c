/*
 * The index: the GUIDs in the package cache, as a file that a team commits. After its first line
 * come "package NAME COUNT VERSION" and COUNT lines of GUIDs, for each package. Format 2 adds the
 * lines "unseen NAME VERSION", "deleted GUID PATH" and "former GUID PATH".
 */
#include "base/unicode.h"
#include "engines/unity/scan.h"
#include "engines/unity/unity.h"

#define REFRESH "run 'assetlint index' after opening the project in the editor, and commit the file"

struct section {
    struct str name, version, guids;
    struct span span;
    bool is_unseen; /* the package was not at hand, so it has no GUIDs */
};

struct contents {
    LIST(struct section) sections;
    unity_former_list former_assets;
};

/* The count shows an index that was cut short or merged badly, which would give false errors. */
static bool take_section(struct str text, struct str *rest, struct section *section)
{
    struct str words = str_trim(str_split(rest, '\n'));
    int64_t count = 0;

    section->span = unity_span(text, words);
    section->is_unseen = str_take_prefix(&words, STR("unseen "));
    if (!section->is_unseen && !str_take_prefix(&words, STR("package ")))
        return false;
    section->name = str_split(&words, ' ');
    if (!section->is_unseen && !str_to_int(str_split(&words, ' '), &count))
        return false;
    section->version = words;
    section->guids = *rest;
    for (; count > 0; count--)
        if (!unity_is_guid(str_trim(str_split(rest, '\n'))))
            return false;
    section->guids.len -= rest->len;
    return true;
}

static bool take_former_asset(struct str *rest, struct unity_former_asset *former)
{
    struct str after = *rest;
    struct str words = str_trim(str_split(&after, '\n'));
    struct str state = str_split(&words, ' ');
    struct str guid = str_split(&words, ' ');

    if (!str_among(state, "deleted former") || !unity_is_guid(guid) || !words.len)
        return false;
    *former = (struct unity_former_asset){guid, words, str_is(state, "deleted")};
    *rest = after;
    return true;
}

static void report_unusable(struct plan *plan, const struct entry *file, struct span span,
                            struct str message)
{
    plan_report(plan, &(struct finding){
                          .rule = RULE_SYNTAX_ERROR,
                          .severity = SEVERITY_WARNING,
                          .path = file->path,
                          .span = span,
                          .message = message,
                          .help = STR(REFRESH),
                      });
}

/* `section` is null if the index lacks the package. */
static void report_outdated(struct plan *plan, const struct entry *file,
                            const struct unity_package *package, const struct section *section)
{
    struct str message =
        section ? str_format(plan->arena, "the index is out of date: '%.*s' is now at %.*s",
                             STR_ARG(package->name), STR_ARG(package->version))
                : str_format(plan->arena, "the index is out of date: it lacks '%.*s'",
                             STR_ARG(package->name));

    plan_report(plan, &(struct finding){
                          .rule = RULE_VERSION_MISMATCH,
                          .severity = SEVERITY_WARNING,
                          .path = file->path,
                          .span = section ? section->span : WHOLE_FILE,
                          .target = package->name,
                          .cause = file->path,
                          .label = package->name,
                          .message = message,
                          .help = STR(REFRESH),
                      });
}

static bool parse(struct plan *plan, const struct entry *file, struct contents *contents)
{
    struct str text =
        scan_with_line_feeds(plan->arena, content_text(plan->arena, plan->tree, file));
    struct str rest = text;

    str_take_prefix(&rest, UTF8_BOM);
    struct str line = str_trim(str_split(&rest, '\n'));
    if (!str_is(line, UNITY_INDEX_HEAD "1") && !str_is(line, UNITY_INDEX_HEAD "2")) {
        report_unusable(plan, file, unity_span(text, line),
                        STR("the index was not used: this version of assetlint reads only one that "
                            "starts '" UNITY_INDEX_HEAD "1' or '" UNITY_INDEX_HEAD "2'"));
        return false;
    }
    while (str_trim(rest).len) {
        struct section section;
        struct unity_former_asset former;

        if (take_former_asset(&rest, &former)) {
            LIST_ADD(plan->arena, &contents->former_assets, former);
            continue;
        }
        if (!take_section(text, &rest, &section)) {
            report_unusable(plan, file, section.span,
                            STR("the index is damaged here, so it was not used"));
            return false;
        }
        LIST_ADD(plan->arena, &contents->sections, section);
    }
    return true;
}

static void take_in(struct plan *plan, struct unity_settings *settings, const struct entry *file,
                    const struct section *section)
{
    /* With no lock, only the index knows what the manifest's packages need in turn. */
    struct unity_package *package =
        tree_below(plan->tree, plan->root, UNITY_LOCK)
            ? map_get(&settings->packages_by_name, section->name)
            : unity_add_package(plan, settings, section->name, section->version);

    if (!package || !unity_is_external(package))
        return;
    package->is_indexed = true;
    package->is_as_when_indexed = str_eq(package->version, section->version);
    if (section->is_unseen)
        return;
    package->is_index_current = package->is_as_when_indexed;
    package->indexed_guids = section->guids;
    if (!package->is_index_current)
        report_outdated(plan, file, package, section);
}

void unity_read_index(struct plan *plan, struct unity_settings *settings)
{
    const struct entry *file = tree_child(plan->tree, plan->root, STR(INDEX_NAME));
    struct contents contents = {0};

    if (!file || !parse(plan, file, &contents))
        return;
    settings->former_assets = contents.former_assets;
    for (size_t i = 0; i < contents.sections.count; i++)
        take_in(plan, settings, file, &contents.sections.items[i]);
    /* A submodule that is not checked out may be the package, and is no fault of the index. */
    for (size_t i = 0; settings->is_whole && i < settings->packages.count; i++) {
        const struct unity_package *package = settings->packages.items[i];

        if (unity_is_external(package) && !package->is_indexed &&
            (package->cached || !str_starts(package->version, STR("file:"))))
            report_outdated(plan, file, package, NULL);
    }
}
