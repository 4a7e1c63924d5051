/* Makes the finding for each link from how it resolved, and from its resolver's explanation. */
#include "base/path.h"
#include "base/unicode.h"
#include "rules/checks.h"
#include "rules/misses.h"

/* Moves a finding to the key that resolved, where that is written apart from the first. */
static void point_at(struct finding *finding, const struct fallback *fallback)
{
    if (fallback) {
        finding->span = fallback->span;
        finding->target = fallback->written;
    }
}

static void lay_over(struct arena *arena, const struct explanation *explanation,
                     struct finding *finding)
{
    point_at(finding, explanation->key);
    if (explanation->rule)
        finding->rule = explanation->rule;
    if (explanation->severity)
        finding->severity = explanation->severity;
    if (explanation->message.len)
        finding->message = explanation->message;
    if (explanation->cause.len)
        finding->cause = explanation->cause;
    if (explanation->repair.type)
        finding->repair = explanation->repair;
    if (explanation->doubt) {
        finding->severity = SEVERITY_WARNING;
        finding->message =
            str_format(arena, "%.*s; %s", STR_ARG(finding->message), explanation->doubt);
    }
    for (size_t i = 0; i < COUNT_OF(explanation->related); i++)
        if (explanation->related[i].path.len)
            finding_relate(arena, finding, explanation->related[i]);
}

/* Whether another file, too, has this path where case is ignored. */
static bool has_twin(struct tree *tree, const struct entry *entry)
{
    for (; entry->parent; entry = entry->parent)
        if (tree_namesakes(tree, entry->parent, entry->name).count > 1)
            return true;
    return false;
}

static struct finding describe_wrong_case(struct graph *graph, const struct link *link)
{
    struct finding finding = finding_at(link, RULE_CASE_MISMATCH, link->site->wrong_case);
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
    return finding;
}

static struct finding describe_unverified(struct graph *graph, const struct link *link)
{
    struct str path = link_key(link).text;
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
    return finding;
}

static bool is_absolute(const struct link *link)
{
    const struct spelling *spelling = link->reference->spelling;

    return spelling && spelling->may_be_absolute && str_starts(link_key(link).text, STR("/"));
}

/* Nothing outside the tree is looked at, but a slash before a file of the game is a sure slip. */
static struct finding describe_absolute(struct graph *graph, const struct link *link)
{
    struct finding finding = finding_at(link, RULE_MISSING_ASSET, SEVERITY_WARNING);
    struct str relative = str_skip(finding.target, 1);
    struct str path = path_join(&graph->arena, link->reference->spelling->folder, relative);

    finding.message =
        str_format(&graph->arena, "'%.*s' is an absolute path, which other machines may not have",
                   STR_ARG(finding.target));
    finding.help = STR("keep the file in the project, and name it from the game's folder");
    if (tree_is_file(graph->tree, tree_find(graph->tree, path))) {
        finding.severity = link->site->missing;
        finding.message =
            str_format(&graph->arena, "the first slash of '%.*s' leads out of the game's folder",
                       STR_ARG(finding.target));
        finding.suggestion = relative;
        finding.help = STR("");
    }
    return finding;
}

static void report(struct graph *graph, struct finding *finding)
{
    const struct link *link = finding->link;
    const struct repeats *repeats =
        link->state == LINK_UNVERIFIED ? NULL : link->reference->repeats;

    finding->label = link_label(graph, link);
    graph_report(graph, finding);
    for (size_t i = 0; repeats && i < repeats->count; i++) {
        struct finding again = *finding;

        again.span = span_moved(finding->span, repeats->distances[i]);
        again.repair.span = span_moved(finding->repair.span, repeats->distances[i]);
        graph_report(graph, &again);
    }
}

static void check_kind(struct graph *graph, const struct link *link)
{
    const struct site *site = link->site;
    const struct entry *target = link->to->entry;
    unsigned kind = link->symbol && link->symbol->definition->kind ? link->symbol->definition->kind
                                                                   : link->to->kind;

    if (!kind || kind & site->wants)
        return;
    struct finding finding = finding_at(link, RULE_TYPE_MISMATCH, site->wrong_kind);
    const char *wanted = site->noun ? site->noun : kind_name(site->wants);
    if (site->wanted)
        wanted = site->wanted;
    struct str name = link_key(link).space->is_opaque ? target->name : finding.target;
    const char *found = kind == KIND_OTHER ? "file of another kind" : kind_name(kind);
    finding.message =
        str_format(&graph->arena, "'%.*s' is %s %s, but the engine needs %s %s here", STR_ARG(name),
                   article_for(found), found, article_for(wanted), wanted);
    finding.help = str_format(&graph->arena, "name %s %s instead", article_for(wanted), wanted);
    finding_relate(&graph->arena, &finding,
                   (struct related){target->path, WHOLE_FILE, STR("what it leads to")});
    report(graph, &finding);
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
    if (link->explanation) {
        finding.help = link->explanation->help;
        lay_over(&graph->arena, link->explanation, &finding);
    }
    report(graph, &finding);
}

/* For a fault that only the resolver can put into words. */
static struct finding describe_explained(const struct link *link,
                                         const struct explanation *explanation)
{
    static const enum rule rules[] = {
        [LINK_WRONG_CASE] = RULE_CASE_MISMATCH,
        [LINK_UNVERIFIED] = RULE_UNVERIFIED_REFERENCE,
        [LINK_WRONG_KIND] = RULE_TYPE_MISMATCH,
        [LINK_NOT_LOADED] = RULE_NOT_LOADED,
    };
    struct finding finding = finding_at(link, rules[link->state], SEVERITY_DEFAULT);

    finding.help = explanation->help;
    return finding;
}

static struct finding describe_fault(struct graph *graph, const struct link *link,
                                     const struct explanation *explanation)
{
    if (link->state == LINK_MISSING || link->state == LINK_GONE)
        return describe_miss(graph, link, explanation);
    if (explanation)
        return describe_explained(link, explanation);
    if (link->state == LINK_WRONG_CASE)
        return describe_wrong_case(graph, link);
    return is_absolute(link) ? describe_absolute(graph, link) : describe_unverified(graph, link);
}

static void report_fault(struct graph *graph, const struct link *link)
{
    const struct explanation *explanation = link->explanation;

    do {
        struct finding finding = describe_fault(graph, link, explanation);

        if (explanation)
            lay_over(&graph->arena, explanation, &finding);
        report(graph, &finding);
    } while (explanation && (explanation = explanation->next));
}

/* One note is enough for a target that cannot be checked, unless the notes share a heading. */
static bool is_first_unverified(struct graph *graph, const struct link *link, struct map *noted)
{
    return is_absolute(link) || (link->explanation && link->explanation->cause.len) ||
           map_add(&graph->arena, noted, link_key(link).text);
}

static void check_link(struct graph *graph, const struct link *link, struct map *noted)
{
    switch (link->state) {
    case LINK_FOUND:
        if (!link->to)
            break;
        if (link->site->wants)
            check_kind(graph, link);
        if (link->site->keys_must_agree)
            check_agreement(graph, link);
        break;
    case LINK_UNVERIFIED:
        if (is_first_unverified(graph, link, noted))
            report_fault(graph, link);
        break;
    case LINK_MISSING:
    case LINK_GONE:
    case LINK_WRONG_CASE:
    case LINK_WRONG_KIND:
    case LINK_NOT_LOADED:
        report_fault(graph, link);
        break;
    default:
        break;
    }
}

void check_references(struct graph *graph)
{
    struct map noted = {0};

    for (size_t i = 0; i < graph->readings.count; i++) {
        const struct reading *reading = graph->readings.items[i];
        const struct facts *facts = reading->is_ignored ? NULL : reading->facts;

        for (size_t k = 0; facts && k < facts->reference_count; k++)
            if (!reading->links[k].site->is_mention)
                check_link(graph, &reading->links[k], &noted);
    }
}
