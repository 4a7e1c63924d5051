/* The files that the importer writes into the project, which a clone usually lacks. */
#include "base/path.h"
#include "base/unicode.h"
#include "engines/godot/refine.h"

/* What says that the importer makes `path`, or null. */
static const struct symbol *find_output(struct outputs *o, struct str path)
{
    const struct graph *graph = o->pass->graph;
    struct key key = {&godot_outputs, .text = godot_res_path(o->scratch, o->pass->settings, path)};
    const struct symbol *symbol = graph_lookup(graph, key);

    if (!symbol && str_take_suffix(&key.text, STR(".translation"))) {
        key.text =
            str_concat(o->scratch, str_slice(key.text, 0, str_find_last(key.text, '.')), STR(".*"));
        symbol = graph_lookup(graph, key);
    }
    while (symbol && !symbol->file->scheme &&
           godot_import_of(o->pass, symbol->asset)->has_other_importer)
        symbol = symbol->next;
    return symbol;
}

bool godot_bind_output(struct outputs *o, struct link *link, struct str path)
{
    const struct reference *reference = link->reference;
    const struct symbol *output = find_output(o, path);

    if (!output)
        return false;
    *link = (struct link){.reference = reference,
                          .fallback = reference->fallback,
                          .from = link->from,
                          .next = link->next,
                          .state = LINK_GENERATED,
                          .relies_on = output->asset};
    /* By the symbol, `mv` learns the new name of a translation whose table moves. */
    if (!output->file->scheme && str_eq(output->definition->key.text, reference->written))
        link->symbol = output;
    if (!reference->site->is_weak)
        graph_add_edge(o->pass->graph, link->from, output->asset);
    return true;
}

static void fold_outputs(struct outputs *o)
{
    const struct graph *graph = o->pass->graph;

    for (size_t i = 0; i < graph->symbols.count; i++) {
        struct symbol *symbol = graph->symbols.items[i];
        struct key key = symbol->definition->key;

        if (key.space == &godot_outputs)
            *map_place(o->scratch, &o->by_folded_path, text_fold(o->scratch, key.text)) = symbol;
    }
    o->is_filled = true;
}

static const struct symbol *find_output_without_case(struct outputs *o, struct str path)
{
    if (!o->is_filled)
        fold_outputs(o);
    path = godot_res_path(o->scratch, o->pass->settings, path);
    const struct symbol *symbol = map_get(&o->by_folded_path, text_fold(o->scratch, path));
    return symbol && !str_eq(symbol->definition->key.text, path) ? symbol : NULL;
}

/* The shared rules look for another case only among the files that are there. */
void godot_check_case_of_output(struct outputs *o, struct link *link)
{
    struct graph *graph = o->pass->graph;
    const struct reference *reference = link->reference;
    const struct symbol *output = find_output_without_case(o, reference->key.text);

    if (!output)
        return;
    struct str actual = output->definition->key.text;
    struct finding finding = finding_at(link, RULE_CASE_MISMATCH, reference->site->wrong_case);
    finding.message = str_format(
        &graph->arena, "the importer makes '%.*s', and an export does not find it as '%.*s'",
        STR_ARG(actual), STR_ARG(finding.target));
    finding.help = str_format(&graph->arena, "write '%.*s'", STR_ARG(actual));
    if (reference->spelling)
        finding.repair = repair_name(reference->span, reference->written, actual);
    link->is_settled = true;
    graph_add_edge(graph, link->from, output->asset);
    graph_report(graph, &finding);
}

struct file *godot_file_of_output(const struct pass *pass, struct arena *scratch, struct str output)
{
    return graph_file_at(pass->graph, godot_tree_path(scratch, pass->settings, output, STR("")));
}

void godot_link_outputs_to_sources(const struct pass *pass, struct arena *scratch)
{
    struct graph *graph = pass->graph;

    for (size_t i = 0; i < graph->symbols.count; i++) {
        const struct symbol *symbol = graph->symbols.items[i];

        if (symbol->definition->key.space != &godot_outputs)
            continue;
        struct file *output = godot_file_of_output(pass, scratch, symbol->definition->key.text);
        if (!output || output == symbol->asset)
            continue;
        graph_add_edge(graph, output, symbol->asset);
        if (symbol->asset && path_has_extension(output->entry->name, ".translation"))
            graph_add_edge(graph, symbol->asset, output)->is_companion = true;
    }
}
