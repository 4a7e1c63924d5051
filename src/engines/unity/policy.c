/*
 * Judges the references to GUIDs that no .meta in the tree claims. A checkout lacks the packages
 * that the editor downloads, so such a GUID is an error only where it is proved absent.
 */
#include "base/path.h"
#include "engines/unity/document.h"
#include "engines/unity/evidence.h"
#include "rules/advice.h"

static const char *how_to_settle(const struct evidence *e)
{
    const struct unity_settings *settings = e->pass->settings;

    if (!settings->is_project)
        return "it may come from the game or another package; 'assetlint check --since REV' shows "
               "whether it was deleted here";
    if (settings->absent_submodules.count)
        return "it may be in a submodule that is not checked out: run 'git submodule update "
               "--init'";
    if (!settings->is_whole)
        return "it may be behind a link or in a folder that cannot be read";
    if (e->is_closed)
        return "if it is no part of the editor or of a package, restore it or clear the field";
    if (!settings->are_packages_known)
        return "open the project in the editor, commit the Packages/manifest.json and lock that it "
               "writes, and run 'assetlint index'";
    return "to be sure that no package has it, run 'assetlint index' where the editor has opened "
           "the project, and commit the file";
}

static struct finding finding_for(const struct evidence *e, const struct link *link,
                                  enum severity severity)
{
    struct finding finding = finding_at(link, RULE_MISSING_ASSET, severity);

    finding.cause = link->reference->key.text;
    finding.label = unity_label(e->pass, link);
    return finding;
}

/* "the sprite 'Ball.png'", or by its GUID if nothing knows its name. */
static struct str describe(struct graph *graph, const struct lost_guid *lost,
                           const struct link *link)
{
    const struct fallback *path = link->reference->fallback;
    const char *noun = unity_noun(link->reference);
    struct str name = lost->former_path;

    if (lost->disk_meta.len)
        name = unity_asset_of(lost->disk_meta);
    else if (!name.len && path)
        name = path->key.text;
    if (!name.len)
        return str_format(&graph->arena, "the %s with the GUID %.*s", noun,
                          STR_ARG(lost->key.text));
    return str_format(&graph->arena, "the %s '%.*s'", noun, STR_ARG(path_name(name)));
}

struct verdict {
    const char *state; /* follows the asset's name */
    struct str help;
};

static struct verdict verdict_on(const struct evidence *e, const struct lost_guid *lost,
                                 bool is_proved)
{
    if (lost->disk_meta.len)
        return (struct verdict){"is missing from this commit",
                                STR("add it to git, with its .meta")};
    if (!is_proved)
        return (struct verdict){"is not in this checkout", str_from(how_to_settle(e))};
    if (!lost->former_path.len)
        return (struct verdict){
            "is in neither the project nor its packages",
            STR("restore it, or set the field again; 'assetlint check --blame' tells what it was")};
    return (struct verdict){
        tree_find(e->pass->graph->tree, lost->former_path) ? "is no longer found" : "is gone",
        STR("restore it and its .meta, or set the field to another asset")};
}

static void report_missing(const struct evidence *e, const struct lost_guid *lost,
                           const struct link *link, bool is_proved)
{
    struct graph *graph = e->pass->graph;
    const struct site *site = link->reference->site;
    bool is_error = is_proved && site->tag >= UNITY_HARD;
    struct finding finding = finding_for(e, link, is_error ? SEVERITY_ERROR : SEVERITY_WARNING);
    struct verdict verdict = verdict_on(e, lost, is_proved);
    const char *consequence = is_error && site->consequence ? site->consequence : "";

    finding.message = str_format(&graph->arena, "%s %s%s%s", describe(graph, lost, link).ptr,
                                 verdict.state, *consequence ? ", " : "", consequence);
    finding.help = verdict.help;
    graph_report(graph, &finding);
}

/*
 * They share one heading in the text report, so each message speaks for them all. It gives no
 * count, or one edit would change hundreds of them in an editor.
 */
static void report_unverified(const struct evidence *e, const struct lost_guid *lost, size_t count)
{
    struct graph *graph = e->pass->graph;
    struct finding finding = finding_for(e, lost->unverified, SEVERITY_DEFAULT);
    struct str asset = describe(graph, lost, lost->unverified);

    finding.rule = RULE_UNVERIFIED_REFERENCE;
    finding.cause = STR("packages");
    finding.message = str_format(&graph->arena, "%s may be in a package that this checkout lacks%s",
                                 asset.ptr, count > 1 ? ", as may others" : "");
    finding.help = verdict_on(e, lost, false).help;
    graph_report(graph, &finding);
}

static bool is_proved_absent(const struct evidence *e, const struct lost_guid *lost,
                             const struct unity_use *use)
{
    if (lost->is_deleted || (lost->disk_meta.len && !lost->is_ignored))
        return true;
    /* A class in a DLL, which may be one of the editor's. */
    if (use && strcmp(use->field, "m_Script") == 0 && use->id != ID_OF_SCRIPT)
        return false;
    /* The base has no cache. If an old fault were proved only here, it would pass for new. */
    return e->is_closed && !(e->is_closed_by_cache && lost->was_lost_in_base);
}

/* The path of the finding about the .meta that claimed the GUID in the base, if it is at fault. */
static struct str faulty_sidecar(const struct pass *pass, const struct lost_guid *lost)
{
    const struct file *asset =
        lost->former_path.len ? graph_file_at(pass->graph, lost->former_path) : NULL;

    if (!asset || !asset->is_content)
        return STR("");
    if (!asset->sidecars)
        return asset->entry->path;
    const struct reading *meta = file_reading(asset->sidecars, pass->part);
    return meta && meta->facts && meta->facts->definition_count ? STR("")
                                                                : asset->sidecars->entry->path;
}

/* The shared rule reports it, as the configuration asks. Without proof, review.c softens that. */
static void judge_configured(const struct evidence *e, const struct lost_guid *lost,
                             struct link *link)
{
    const struct unity_settings *settings = e->pass->settings;

    if (lost->is_in_package || unity_is_built_in(lost->key.text))
        link->is_settled = true;
    else if (!is_proved_absent(e, lost, NULL))
        *map_place(&e->pass->graph->arena, settings->doubts, lost->key.text) =
            (void *)how_to_settle(e);
}

static void judge(const struct evidence *e, struct lost_guid *lost)
{
    struct str sidecar = faulty_sidecar(e->pass, lost);

    for (size_t i = 0; i < lost->links.count; i++) {
        struct link *link = lost->links.items[i];
        enum unity_need need = link->reference->site->tag;

        if (link->reference->key.space != &unity_guids) {
            judge_configured(e, lost, link);
            continue;
        }
        link->is_settled = true;
        if (sidecar.len)
            unity_blame(e->pass, sidecar, link);
        else if (lost->is_in_package)
            continue;
        else if (need == UNITY_IN_BUILD)
            link->is_settled = false; /* its path is lost too, which the shared rule reports */
        else if (is_proved_absent(e, lost, unity_use_of(link->reference)))
            report_missing(e, lost, link, true);
        else if (need == UNITY_HARD || link->reference->fallback)
            report_missing(e, lost, link, false);
        else if (!lost->unverified || need > lost->unverified->reference->site->tag)
            lost->unverified = link;
    }
}

static void judge_all(const struct evidence *e)
{
    size_t unverified = 0;

    for (size_t i = 0; i < e->lost.count; i++) {
        judge(e, e->lost.items[i]);
        unverified += e->lost.items[i]->unverified != NULL;
    }
    for (size_t i = 0; i < e->lost.count; i++)
        if (e->lost.items[i]->unverified)
            report_unverified(e, e->lost.items[i], unverified);
}

/* Neither the cache nor the index gives the names of a package's assemblies. */
static void judge_assembly_name(const struct evidence *e, struct link *link)
{
    struct graph *graph = e->pass->graph;
    struct finding finding = describe_miss(graph, link);

    finding.severity = SEVERITY_WARNING;
    if (!e->is_closed || e->has_external_packages) {
        finding.rule = RULE_UNVERIFIED_REFERENCE;
        finding.severity = SEVERITY_DEFAULT;
        finding.cause = STR("assemblies");
        finding.message = str_format(
            &graph->arena, "the assembly '%.*s' may be in a package that is not in this checkout",
            STR_ARG(finding.target));
        finding.help = STR("tick 'Use GUID' in its inspector, so that it can be checked");
    }
    link->is_settled = true;
    graph_report(graph, &finding);
}

static void add_lost(struct evidence *e, struct link *link)
{
    void **place = map_place(&e->arena, &e->by_guid, link->reference->key.text);

    if (!*place) {
        struct lost_guid *lost = *place = ARENA_NEW(&e->arena, struct lost_guid);

        lost->key = (struct key){.space = &unity_guids, .text = link->reference->key.text};
        LIST_ADD(&e->arena, &e->lost, lost);
    }
    struct lost_guid *lost = *place;
    LIST_ADD(&e->arena, &lost->links, link);
}

static void sort_link(struct evidence *e, struct link *link)
{
    if (link->state == LINK_MISSING) {
        add_lost(e, link);
    } else if (link->symbol && link->symbol->definition->is_assumed) {
        /* An orphan or a conflicted .meta claims it. */
        link->is_settled = true;
        if (link->state != LINK_GENERATED)
            unity_blame(e->pass, link->symbol->file->entry->path, link);
    } else if (link->symbol && link->symbol->next) {
        link->is_settled = true; /* which of the claimants it leads to is open */
    }
}

/* Whether a reference that the configuration taught names a GUID that no .meta claims. */
static bool is_configured_loss(const struct graph *graph, const struct link *link)
{
    struct key key = link->reference->key;

    return link->state == LINK_MISSING && key.space != &unity_guids &&
           key.space->duplicate_rule == RULE_GUID_COLLISION && unity_is_guid(key.text) &&
           !graph_lookup(graph, (struct key){.space = &unity_guids, .text = key.text});
}

void unity_judge_guids(const struct pass *pass)
{
    struct graph *graph = pass->graph;
    struct evidence e = {pass};
    LIST(struct link *) assembly_names = {0};

    for (size_t i = 0; i < graph->files.count; i++)
        for (struct link *link = graph->files.items[i]->links; link; link = link->next) {
            if (link->reference && is_configured_loss(graph, link))
                add_lost(&e, link);
            if (!link->reference || link->reference->site->tag == UNITY_QUIET)
                continue;
            if (link->reference->key.space == &unity_guids)
                sort_link(&e, link);
            else if (link->reference->key.space == &unity_assemblies && link->state == LINK_MISSING)
                LIST_ADD(&e.arena, &assembly_names, link);
        }
    unity_gather_evidence(&e);
    judge_all(&e);
    for (size_t i = 0; i < assembly_names.count; i++)
        judge_assembly_name(&e, assembly_names.items[i]);
    arena_free(&e.arena);
}
