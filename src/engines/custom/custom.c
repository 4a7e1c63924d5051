/* The engine's row, and the little that it does once the graph is linked. */
#include "engines/custom/custom.h"

#include "base/path.h"
#include "engines/custom/kinds.h"

/* The GUIDs that a built-in engine beside us defines. */
struct foreign_guids {
    struct map symbols;
    bool is_open;
};

static struct foreign_guids find_foreign_guids(struct graph *graph)
{
    struct foreign_guids foreign = {0};

    for (size_t i = 0; i < graph->symbols.count; i++) {
        struct symbol *symbol = graph->symbols.items[i];
        const struct definition *definition = symbol->definition;
        struct key key = definition->key;

        if (key.space == &custom_guids || key.space->duplicate_rule != RULE_GUID_COLLISION)
            continue;
        struct str written = written_name(definition);
        *map_place(&graph->arena, &foreign.symbols, guid_key(&graph->arena, written)) = symbol;
        foreign.is_open |= graph_is_open(graph, key.space, key.scope);
    }
    return foreign;
}

static void bind_foreign_guid(struct graph *graph, struct link *link,
                              struct foreign_guids **foreign)
{
    if (!*foreign) {
        *foreign = ARENA_NEW(&graph->arena, struct foreign_guids);
        **foreign = find_foreign_guids(graph);
    }
    struct symbol *symbol = map_get(&(*foreign)->symbols, link->reference->key.text);
    if (symbol) {
        symbol->is_referenced = true;
        link_bind(link, symbol);
    } else if ((*foreign)->is_open) {
        link->state = LINK_OPEN;
    }
}

/* The template's folder; if that is the project's root, the first folder of the value. */
static bool has_folder(const struct graph *graph, struct key key, const struct spelling *spelling)
{
    if (!spelling)
        return true;
    if (!str_eq(spelling->folder, graph->root->path))
        return tree_find_folded(graph->tree, spelling->folder);
    size_t slash = str_find_char(key.text, spelling->folder.len + 1, '/');
    return slash == NOT_FOUND || tree_find_folded(graph->tree, str_slice(key.text, 0, slash));
}

/* Speaks of the first template whose folder exists, or of none if the target lives elsewhere. */
static void judge_by_folder(struct graph *graph, struct link *link)
{
    const struct fallback *other = link->reference->fallback;

    if (has_folder(graph, link->reference->key, link->reference->spelling))
        return;
    while (other && !has_folder(graph, other->key, other->spelling))
        other = other->next;
    if (!other) {
        link->state = LINK_UNVERIFIED;
        return;
    }
    struct reference *reference = arena_copy(&graph->arena, link->reference, 1, sizeof *reference);
    reference->key = other->key;
    reference->spelling = other->spelling;
    link->reference = reference;
}

static bool is_in_deeper_root(const struct custom_settings *settings, const struct file *file)
{
    struct str path = path_below(file->entry->path, settings->root);

    while (path.len && !map_get(&settings->all_deeper_roots, path))
        path = path_folder(path);
    return path.len;
}

/* Whether the line that stated the reference has it checked in this file at all. */
static bool is_checked(const struct custom_settings *settings, const struct reference_rule *rule,
                       const struct link *link)
{
    const struct preset_use *preset = settings->lessons->lines.items[rule->values.line].preset;

    /* From the wrong root every path would be missing. */
    if (preset && custom_meant_root(settings, preset).len &&
        is_in_deeper_root(settings, link->from))
        return false;
    return !rule->only_if_used || link->from->is_reached;
}

static void judge_by_extension(struct file *file)
{
    if (!file->kind)
        file->kind = kind_by_extension(file->entry->name);
    if (!file->formats && file->kind & MEDIA_KINDS)
        file->formats = formats_by_extension(file->entry->name);
}

static void refine_link(const struct pass *pass, struct link *link, struct foreign_guids **foreign)
{
    const struct reference *reference = link->reference;

    if (!link->to && reference->key.space == &custom_guids && link->state != LINK_GONE)
        bind_foreign_guid(pass->graph, link, foreign);
    /* Every other site is the start of a rule. */
    if (reference->site->missing == SEVERITY_OFF)
        return;
    const struct reference_rule *rule = (const struct reference_rule *)reference->site;
    link->is_settled |= !is_checked(pass->settings, rule, link);
    link->is_companion = rule->is_companion && link->to;
    if (link->state == LINK_MISSING && rule->needs_folder)
        judge_by_folder(pass->graph, link);
    if (link->to && custom_is_alone(pass->part))
        judge_by_extension(link->to);
}

static void refine(const struct pass *pass)
{
    struct foreign_guids *foreign = NULL;

    for (size_t i = 0; i < pass->graph->readings.count; i++) {
        const struct reading *reading = pass->graph->readings.items[i];

        if (reading->part != pass->part || !reading->facts)
            continue;
        for (struct link *link = reading->file->links; link; link = link->next)
            if (link_is_from(link, reading->facts))
                refine_link(pass, link, &foreign);
    }
    custom_account(pass);
}

const struct engine custom_engine = {
    .name = "custom",
    .title = "custom",
    .learn = custom_learn,
    .configure = custom_configure,
    .read = custom_read,
    .refine = refine,
};
