/* A scene's path is never opened: it is a key into the tables that the project's list fills. */
#include "engines/red/red.h"

static const struct symbol *listed_as(const struct graph *graph, unsigned kind, struct str path)
{
    return graph_lookup(graph, (struct key){&red_listed, str_from(kind_name(kind)), path});
}

/* The cache holds, by file index, the link by which the project's list names the file. */
void *red_index_listing(const struct view *view)
{
    const struct graph *graph = view->graph;
    const struct file *project = graph_find_file(graph, graph->main_file);
    const struct link **entries = ARENA_ARRAY(view->arena, const struct link *, graph->files.count);

    for (const struct link *link = project ? project->links : NULL; link; link = next_link(link))
        if (link->to && link->reference && !entries[link->to->index])
            entries[link->to->index] = link;
    return entries;
}

static struct resolution listed_as_other(const struct view *view, const struct link *link,
                                         const struct symbol *entry, unsigned kind)
{
    const char *wanted = link->site->noun;
    struct str name = link->reference->written;

    return resolved_as(
        view, link, LINK_WRONG_KIND,
        &(struct explanation){
            .cause = name,
            .message =
                str_format(view->arena, "'%.*s' is listed as a %s, but the engine needs a %s here",
                           STR_ARG(name), kind_name(kind), wanted),
            .help = str_format(view->arena, "name a %s, or correct the entry's 'type'", wanted),
            .related = {{entry->file->entry->path, entry->definition->span,
                         STR("it is listed here")}},
        });
}

static struct resolution not_listed(const struct view *view, const struct link *link)
{
    const struct link *const *entries = view->cache;
    const struct link *entry = link->to ? entries[link->to->index] : NULL;
    const struct entry *project = view->graph->main_file;
    const struct reference *reference = link->reference;
    const struct site *site = reference->site;
    struct explanation why = {
        .cause = reference->written,
        .message = str_format(view->arena, "the 'assets' of '%s' do not load '%.*s', %s",
                              project->name.ptr, STR_ARG(reference->written), site->consequence),
        .help = str_format(view->arena, "add it to that list with the type '%s'", site->noun),
    };

    if (entry && entry->site->wants == site->wants) {
        why.help = str_format(view->arena, "write '%.*s', letter for letter as the list has it",
                              STR_ARG(entry->reference->written));
        if (entry->state == LINK_FOUND)
            why.repair =
                repair_name(reference->span, reference->written, entry->reference->written);
        why.related[0] = (struct related){project->path, entry->reference->span,
                                          STR("the same file, spelt another way")};
    }
    return resolved_as(view, link, LINK_NOT_LOADED, &why);
}

static struct resolution resolve_in_list(const struct view *view, const struct link *link)
{
    static const unsigned kinds[] = {KIND_TEXTURE, KIND_FONT, KIND_SOUND};
    const struct reference *reference = link->reference;

    /* Whether a listed file exists is reported at the list. */
    if (listed_as(view->graph, reference->site->wants, reference->written))
        return link->state == LINK_WRONG_CASE ? as_looked_up(link)
                                              : resolved_as(view, link, LINK_EXCUSED, NULL);
    if (graph_is_open(view->graph, &red_listed, STR("")) ||
        graph_is_open(view->graph, &red_listed, str_from(kind_name(reference->site->wants))))
        return resolved_as(view, link, LINK_OPEN, NULL);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const struct symbol *entry = listed_as(view->graph, kinds[i], reference->written);

        if (entry)
            return listed_as_other(view, link, entry, kinds[i]);
    }
    return link->state == LINK_MISSING ? as_looked_up(link) : not_listed(view, link);
}

struct resolution red_resolve_path(const struct view *view, const struct link *link)
{
    const struct red_settings *settings = view->settings;

    if (link->site->tag == RED_MUST_BE_LISTED)
        return resolve_in_list(view, link);
    if (settings->is_folder_unknown && link->state == LINK_MISSING)
        return resolved_as(view, link, LINK_EXCUSED, NULL);
    return as_looked_up(link);
}

/* A font whose file is gone is reported at the list. */
struct resolution red_resolve_font(const struct view *view, const struct link *link)
{
    return resolved_as(view, link, link->state == LINK_GONE ? LINK_EXCUSED : link->state, NULL);
}
