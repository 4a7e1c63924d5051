/* A scene's path is never opened: it is a key into the tables that the project's list fills. */
#include "engines/red/red.h"

struct checker {
    struct graph *graph;
    const struct link **entries; /* by file index: where the list names it */
    bool is_list_whole;
};

static const struct symbol *listed_as(const struct graph *graph, unsigned kind, struct str path)
{
    return graph_lookup(graph, (struct key){&red_listed, str_from(kind_name(kind)), path});
}

/* Returns whether the string is listed as something else. */
static bool report_other_kind(struct graph *graph, const struct link *link)
{
    static const unsigned kinds[] = {KIND_TEXTURE, KIND_FONT, KIND_SOUND};
    const char *wanted = link->reference->site->noun;
    struct finding finding = finding_at(link, RULE_TYPE_MISMATCH, SEVERITY_ERROR);

    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const struct symbol *entry = listed_as(graph, kinds[i], finding.target);

        if (!entry)
            continue;
        finding.cause = finding.target;
        finding.message =
            str_format(&graph->arena, "'%.*s' is listed as a %s, but the engine needs a %s here",
                       STR_ARG(finding.target), kind_name(kinds[i]), wanted);
        finding.help =
            str_format(&graph->arena, "name a %s, or correct the entry's 'type'", wanted);
        finding_relate(&graph->arena, &finding,
                       (struct related){entry->file->entry->path, entry->definition->span,
                                        STR("it is listed here")});
        graph_report(graph, &finding);
        return true;
    }
    return false;
}

static void report_not_listed(const struct checker *c, const struct link *link)
{
    struct arena *arena = &c->graph->arena;
    const struct entry *project = c->graph->main_file;
    const struct site *site = link->reference->site;
    const struct link *entry = link->to ? c->entries[link->to->index] : NULL;
    struct finding finding = finding_at(link, RULE_NOT_LOADED, SEVERITY_ERROR);

    finding.cause = finding.target;
    finding.message = str_format(arena, "the 'assets' of '%s' do not load '%.*s', %s",
                                 project->name.ptr, STR_ARG(finding.target), site->consequence);
    finding.help = str_format(arena, "add it to that list with the type '%s'", site->noun);
    if (entry && entry->reference->site->wants == site->wants) {
        finding.help = str_format(arena, "write '%.*s', letter for letter as the list has it",
                                  STR_ARG(entry->reference->written));
        if (entry->state == LINK_FOUND)
            finding.repair = repair_name(finding.span, finding.target, entry->reference->written);
        finding_relate(arena, &finding,
                       (struct related){project->path, entry->reference->span,
                                        STR("the same file, spelt another way")});
    }
    graph_report(c->graph, &finding);
}

static void check_listed(const struct checker *c, struct link *link)
{
    const struct reference *reference = link->reference;

    /* Whether a listed file exists is reported at the list. */
    if (listed_as(c->graph, reference->site->wants, reference->written)) {
        link->is_settled = link->state != LINK_WRONG_CASE;
    } else if (!c->is_list_whole || report_other_kind(c->graph, link)) {
        link->is_settled = true;
    } else if (link->state != LINK_MISSING) {
        link->is_settled = true;
        report_not_listed(c, link);
    }
}

void red_check_listing(const struct pass *pass)
{
    struct graph *graph = pass->graph;
    const struct red_settings *settings = pass->settings;
    const struct file *project = graph_find_file(graph, graph->main_file);
    struct checker c = {graph, ARENA_ARRAY(&graph->arena, const struct link *, graph->files.count),
                        !graph_is_open(graph, &red_listed, STR(""))};

    for (const struct link *link = project ? project->links : NULL; link; link = link->next)
        if (link->to && link->reference && !c.entries[link->to->index])
            c.entries[link->to->index] = link;
    for (size_t i = 0; i < graph->files.count; i++) {
        for (struct link *link = graph->files.items[i]->links; link; link = link->next) {
            if (!link->reference || !file_reading(link->from, pass->part))
                continue;
            if (link->reference->site->tag == RED_MUST_BE_LISTED)
                check_listed(&c, link);
            else if (link->reference->key.space == &red_fonts)
                link->is_settled = link->state == LINK_GONE;
            else if (settings->is_folder_unknown)
                link->is_settled = link->state == LINK_MISSING;
        }
    }
}
