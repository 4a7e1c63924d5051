/* Judges each link by how it resolved. */
#include "base/nearest.h"
#include "base/path.h"
#include "base/unicode.h"
#include "rules/advice.h"
#include "rules/checks.h"

/* Moves a finding to the key that resolved, where that is written apart from the first. */
static void point_at(struct finding *finding, const struct fallback *fallback)
{
    if (fallback) {
        finding->span = fallback->span;
        finding->target = fallback->written;
    }
}

/* Whether another file, too, has this path where case is ignored. */
static bool has_twin(struct tree *tree, const struct entry *entry)
{
    for (; entry->parent; entry = entry->parent)
        if (tree_namesakes(tree, entry->parent, entry->name).count > 1)
            return true;
    return false;
}

static void report_wrong_case(struct graph *graph, const struct link *link)
{
    struct finding finding =
        finding_at(link, RULE_CASE_MISMATCH, link->reference->site->wrong_case);
    const struct spelling *spelling =
        link->fallback ? link->fallback->spelling : link->reference->spelling;
    struct str wanted = link_key(link).text;
    struct str actual = link->to->entry->path;
    const char *difference = "case";
    struct str written;

    if (str_contains(wanted, STR("\\")))
        difference = "its backslashes, which only Windows takes for '/'";
    else if (text_differs_in_form_only(wanted, actual))
        difference = "Unicode form, so the two only look alike";
    point_at(&finding, link->fallback);
    finding.cause = wanted;
    finding.message =
        str_format(&graph->arena, "'%.*s' differs from the file '%.*s' in %s",
                   STR_ARG(finding.target), STR_ARG(graph_show_path(graph, actual)), difference);
    if (spell_path(&graph->arena, spelling, actual, &written)) {
        finding.help =
            str_format(&graph->arena, "write '%.*s', or rename the file", STR_ARG(written));
        if (!has_twin(graph->tree, link->to->entry))
            finding.repair = repair_name(finding.span, finding.target, written);
    } else {
        finding.help = str_format(&graph->arena, "rename the file to '%.*s'",
                                  STR_ARG(graph_show_path(graph, wanted)));
    }
    finding_relate(&graph->arena, &finding, (struct related){actual, WHOLE_FILE, STR("the file")});
    graph_report(graph, &finding);
}

static void report_unverified(struct graph *graph, const struct link *link, struct map *reported)
{
    struct str path = link_key(link).text;

    if (!map_add(&graph->arena, reported, path))
        return;
    struct finding finding = finding_at(link, RULE_UNVERIFIED_REFERENCE, SEVERITY_DEFAULT);
    bool is_outside = path_escapes(path);
    const struct entry *obstacle = is_outside ? NULL : tree_find_obstacle(graph->tree, path);
    struct str reason = is_outside ? STR("it lies outside the project's tree")
                                   : STR("its folder is not here, so it may be a library's");
    if (obstacle) {
        reason =
            str_format(&graph->arena,
                       obstacle->type == ENTRY_SUBMODULE ? "the submodule '%.*s' is not checked out"
                                                         : "'%.*s' cannot be read",
                       STR_ARG(graph_show_path(graph, obstacle->path)));
        graph_file(graph, obstacle); /* so that a link which leads nowhere is reported too */
    }
    point_at(&finding, link->fallback);
    finding.is_severity_chosen = false;
    finding.message = str_format(&graph->arena, "'%.*s' was not checked: %.*s",
                                 STR_ARG(finding.target), STR_ARG(reason));
    graph_report(graph, &finding);
}

static bool is_absolute(const struct link *link)
{
    const struct spelling *spelling = link->reference->spelling;

    return spelling && spelling->may_be_absolute && str_starts(link_key(link).text, STR("/"));
}

/* Nothing outside the tree is looked at, but a slash before a file of the game is a sure slip. */
static void report_absolute(struct graph *graph, const struct link *link)
{
    struct finding finding = finding_at(link, RULE_MISSING_ASSET, SEVERITY_WARNING);
    struct str relative = str_skip(finding.target, 1);
    struct str path = path_join(&graph->arena, link->reference->spelling->folder, relative);

    finding.message =
        str_format(&graph->arena, "'%.*s' is an absolute path, which other machines may not have",
                   STR_ARG(finding.target));
    finding.help = STR("keep the file in the project, and name it from the game's folder");
    if (tree_is_file(graph->tree, tree_find(graph->tree, path))) {
        finding.severity = link->reference->site->missing;
        finding.message =
            str_format(&graph->arena, "the first slash of '%.*s' leads out of the game's folder",
                       STR_ARG(finding.target));
        finding.help = did_you_mean(&graph->arena, relative);
    }
    graph_report(graph, &finding);
}

static void check_kind(struct graph *graph, const struct link *link)
{
    const struct site *site = link->reference->site;
    unsigned kind = link->symbol && link->symbol->definition->kind ? link->symbol->definition->kind
                                                                   : link->to->kind;

    if (!site->wants || !kind || kind & site->wants)
        return;
    struct finding finding = finding_at(link, RULE_TYPE_MISMATCH, site->wrong_kind);
    const char *wanted = site->noun ? site->noun : kind_name(site->wants);
    if (site->wanted)
        wanted = site->wanted;
    struct str name = link_key(link).space->is_opaque ? link->to->entry->name : finding.target;
    const char *found = kind == KIND_OTHER ? "file of another kind" : kind_name(kind);
    finding.message =
        str_format(&graph->arena, "'%.*s' is %s %s, but the engine needs %s %s here", STR_ARG(name),
                   article_for(found), found, article_for(wanted), wanted);
    finding.help = str_format(&graph->arena, "name %s %s instead", article_for(wanted), wanted);
    finding_relate(&graph->arena, &finding,
                   (struct related){link->to->entry->path, WHOLE_FILE, STR("what it leads to")});
    graph_report(graph, &finding);
}

static void check_agreement(struct graph *graph, const struct link *link)
{
    const struct reference *reference = link->reference;
    const struct fallback *path = reference->fallback;
    struct str actual = link->to->entry->path;
    const char *id = reference->key.space->key_noun ? reference->key.space->key_noun : "name";

    if (!path || (link->fallback ? graph_is_open(graph, reference->key.space, reference->key.scope)
                                 : str_eq(path->key.text, actual) ||
                                       tree_find(graph->tree, path->key.text) == link->to->entry))
        return;
    struct finding finding = finding_at(link, RULE_STALE_REFERENCE, SEVERITY_DEFAULT);
    struct str written;
    if (link->fallback) {
        finding.message = str_format(
            &graph->arena, "nothing has the %s '%.*s', so only the path still leads to '%.*s'", id,
            STR_ARG(reference->written), STR_ARG(graph_show_path(graph, actual)));
    } else {
        point_at(&finding, path);
        finding.message = str_format(
            &graph->arena, "the path '%.*s' is out of date: the %s beside it leads to '%.*s'",
            STR_ARG(path->written), id, STR_ARG(graph_show_path(graph, actual)));
        if (spell_path(&graph->arena, path->spelling, actual, &written)) {
            finding.help = str_format(&graph->arena, "write '%.*s'", STR_ARG(written));
            if (link->symbol && !link->symbol->next)
                finding.repair = repair_name(path->span, path->written, written);
        }
    }
    finding.cause = str_format(&graph->arena, "%d%.*s", !link->fallback, STR_ARG(actual));
    graph_report(graph, &finding);
}

static void check_link(struct graph *graph, const struct link *link, struct map *unverified)
{
    if (link->state == LINK_MISSING || link->state == LINK_GONE) {
        struct finding finding = describe_miss(graph, link);

        graph_report(graph, &finding);
    } else if (link->state == LINK_UNVERIFIED && is_absolute(link)) {
        report_absolute(graph, link);
    } else if (link->state == LINK_UNVERIFIED) {
        report_unverified(graph, link, unverified);
    } else if (link->state == LINK_WRONG_CASE) {
        report_wrong_case(graph, link);
    } else if (link->state == LINK_FOUND) {
        check_kind(graph, link);
        if (link->reference->site->keys_must_agree)
            check_agreement(graph, link);
    }
}

void check_references(struct graph *graph)
{
    struct map unverified = {0};

    for (size_t i = 0; i < graph->files.count; i++)
        for (const struct link *link = graph->files.items[i]->links; link; link = link->next)
            if (!link->is_settled && link->reference->site->missing != SEVERITY_OFF)
                check_link(graph, link, &unverified);
}
