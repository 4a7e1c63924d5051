#include "rules/misses.h"

#include "base/path.h"
#include "base/unicode.h"
#include "rules/suggestions.h"

static struct str miss_message(struct graph *graph, const struct link *link,
                               const struct fallback *readable)
{
    const struct space *space = readable->key.space;
    const char *noun = link->site->noun ? link->site->noun : space->noun;
    struct str written = utf8_clip(readable->written, 200);

    if (link->state == LINK_GONE)
        return str_format(&graph->arena, "the file of the %s '%.*s' is gone", noun,
                          STR_ARG(written));
    if (space->key_noun)
        return str_format(&graph->arena, "no %s has the %s '%.*s'", noun, space->key_noun,
                          STR_ARG(written));
    if (space != &path_space)
        return str_format(&graph->arena, "no %s is named '%.*s'", noun, STR_ARG(written));
    struct str path = graph_show_path(graph, readable->key.text);
    if (tree_is_folder(graph->tree, tree_find(graph->tree, readable->key.text)))
        return str_format(&graph->arena, "'%.*s' is a folder, but a file is needed here",
                          STR_ARG(written));
    if (str_ends(written, path))
        return str_format(&graph->arena, "the %s '%.*s' does not exist", noun, STR_ARG(written));
    return str_format(&graph->arena, "the %s '%.*s' does not exist: there is no '%.*s'", noun,
                      STR_ARG(written), STR_ARG(path));
}

static void add_suggestion(struct graph *graph, const struct link *link, const char *help_if_near,
                           struct finding *finding)
{
    struct suggestion suggestion = suggest_for(graph, link);
    struct str wanted = readable_key(link).key.text;

    if (!suggestion.key.len)
        return;
    finding->suggested_path = suggestion.place.path;
    if (help_if_near) {
        finding->help = str_format(&graph->arena, "there is '%.*s'; if that is the one, %s",
                                   STR_ARG(utf8_clip(suggestion.written, 200)), help_if_near);
    } else if (suggestion.written.len) {
        finding->suggestion = suggestion.written;
        finding->help = STR("");
    } else {
        finding->help = str_format(
            &graph->arena, "there is '%.*s'; if that is the one, the engine needs it as '%.*s'",
            STR_ARG(graph_show_path(graph, suggestion.key)),
            STR_ARG(graph_show_path(graph, wanted)));
    }
    if (suggestion.place.path.len)
        finding_relate(&graph->arena, finding, suggestion.place);
}

struct finding describe_miss(struct graph *graph, const struct link *link,
                             const struct explanation *explanation)
{
    const struct site *site = link->site;
    struct explanation given = explanation ? *explanation : (struct explanation){0};
    struct fallback readable = given.key ? *given.key : readable_key(link);
    struct finding finding =
        finding_at(link, site->missing_rule ? site->missing_rule : readable.key.space->missing_rule,
                   site->missing);

    finding.span = readable.span;
    finding.target = readable.written;
    if (readable.key.space == &path_space)
        finding.subject = readable.key.text;
    if (!readable.key.space->is_inner)
        finding.cause = key_as_cause(&graph->arena, readable.key);
    if (!given.message.len)
        finding.message = miss_message(graph, link, &readable);
    finding.help = given.help.len ? given.help : str_from(site->help);
    if (site->consequence)
        finding.message =
            str_format(&graph->arena, "%.*s, %s", STR_ARG(finding.message), site->consequence);
    if (link->state == LINK_GONE) {
        finding.help = STR("restore the file, or remove what refers to it");
        finding_relate(&graph->arena, &finding,
                       (struct related){link->symbol->file->entry->path,
                                        link->symbol->definition->span,
                                        STR("this still declares it")});
    } else if (!given.has_known_cause) {
        add_suggestion(graph, link, given.help_if_near, &finding);
    }
    return finding;
}
