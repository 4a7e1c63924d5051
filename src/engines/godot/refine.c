/* What only the linked graph can tell: what the importer makes, and what the editor never sees. */
#include "base/path.h"
#include "base/unicode.h"
#include "engines/godot/godot.h"

struct refinement {
    const struct pass *pass;
    struct arena scratch;
    link_list unknown_uids, imported, regions, unloadable;
    struct map claimants, absent_libraries;
    struct map folded_outputs; /* made on first need */
};

const struct godot_facts *godot_facts_of(const struct pass *pass, const struct file *file)
{
    static const struct godot_facts none;
    const struct reading *reading = file_reading(file, pass->part);

    return reading && reading->facts && reading->facts->detail ? reading->facts->detail : &none;
}

const struct godot_facts *godot_import_of(const struct pass *pass, const struct file *file)
{
    const struct file *sidecar = file ? file->sidecars : NULL;

    while (sidecar && !str_eq(sidecar->scheme->suffix, STR(".import")))
        sidecar = sidecar->next_sidecar;
    return godot_facts_of(pass, sidecar);
}

static bool is_among(const struct link *link, const struct facts *facts)
{
    uintptr_t offset = (uintptr_t)link->reference - (uintptr_t)facts->references;

    return link->reference && offset < facts->reference_count * sizeof *link->reference;
}

struct link **godot_links_of(const struct pass *pass, struct arena *arena, struct file *file)
{
    const struct facts *facts = file_reading(file, pass->part)->facts;
    struct link **links = ARENA_ARRAY(arena, struct link *, facts->reference_count);

    for (struct link *link = file->links; link; link = link->next)
        if (is_among(link, facts))
            links[link->reference - facts->references] = link;
    return links;
}

/* What says that the importer makes `path`, or null.  */
static const struct symbol *find_output(struct refinement *f, struct str path)
{
    const struct graph *graph = f->pass->graph;
    struct key key = {&godot_outputs, .text = godot_res_path(&f->scratch, f->pass->settings, path)};
    const struct symbol *symbol = graph_lookup(graph, key);

    if (!symbol && str_take_suffix(&key.text, STR(".translation"))) {
        key.text = str_concat(&f->scratch, str_slice(key.text, 0, str_find_last(key.text, '.')),
                              STR(".*"));
        symbol = graph_lookup(graph, key);
    }
    while (symbol && !symbol->file->scheme &&
           godot_import_of(f->pass, symbol->asset)->has_other_importer)
        symbol = symbol->next;
    return symbol;
}

static const struct symbol *find_output_without_case(struct refinement *f, struct str path)
{
    const struct graph *graph = f->pass->graph;

    if (map_add(&f->scratch, &f->folded_outputs, STR("")))
        for (size_t i = 0; i < graph->symbols.count; i++) {
            struct key key = graph->symbols.items[i]->definition->key;

            if (key.space == &godot_outputs)
                *map_place(&f->scratch, &f->folded_outputs, text_fold(&f->scratch, key.text)) =
                    graph->symbols.items[i];
        }
    path = godot_res_path(&f->scratch, f->pass->settings, path);
    const struct symbol *symbol = map_get(&f->folded_outputs, text_fold(&f->scratch, path));
    return symbol && !str_eq(symbol->definition->key.text, path) ? symbol : NULL;
}

/* The shared rules look for another case only among the files that are there. */
static void check_case_of_output(struct refinement *f, struct link *link)
{
    struct graph *graph = f->pass->graph;
    const struct reference *reference = link->reference;
    const struct symbol *output = find_output_without_case(f, reference->key.text);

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

static void settle_absent_path(struct refinement *f, struct link *link, struct str path)
{
    const struct reference *reference = link->reference;
    const struct symbol *output = find_output(f, path);

    if (!output) {
        if (reference->site->tag == USE_LIBRARY)
            link->is_settled = !map_add(&f->scratch, &f->absent_libraries, path);
        else if (link->state == LINK_MISSING && reference->key.space == &path_space &&
                 reference->site->missing != SEVERITY_OFF)
            check_case_of_output(f, link);
        return;
    }
    *link = (struct link){reference,          reference->fallback,     link->from,
                          .next = link->next, .state = LINK_GENERATED, .relies_on = output->asset};
    /* By the symbol, `mv` learns the new name of a translation whose table moves. */
    if (!output->file->scheme && str_eq(output->definition->key.text, reference->written))
        link->symbol = output;
    if (!reference->site->is_weak)
        graph_add_edge(f->pass->graph, link->from, output->asset);
}

static bool goes_through_loader(const struct site *site)
{
    return site->tag == USE_RESOURCE || site->tag == USE_TRANSLATION;
}

static void sort_link(struct refinement *f, struct link *link)
{
    const struct reference *reference = link->reference;
    const struct space *space = reference->key.space;
    struct key path = reference->fallback ? reference->fallback->key : reference->key;

    if ((link->state == LINK_MISSING || link->state == LINK_WRONG_CASE) &&
        path.space == &path_space)
        settle_absent_path(f, link, path.text);
    if (space == &godot_uids && !link->symbol)
        LIST_ADD(&f->scratch, &f->unknown_uids, link);
    else if (space == &godot_uids && link->symbol->next)
        godot_choose_claimant(f->pass->graph, link, &f->claimants, &f->scratch);
    else if (space == &godot_imported)
        LIST_ADD(&f->scratch, &f->imported, link);
    else if (space == &godot_atlases)
        LIST_ADD(&f->scratch, &f->regions, link);
    if (link->state == LINK_FOUND && !link->symbol && goes_through_loader(reference->site) &&
        (!link->to->is_content || godot_import_of(f->pass, link->to)->is_not_imported))
        LIST_ADD(&f->scratch, &f->unloadable, link);
}

/* The size in an image's header is the texture's, unless the import changes it. */
static void bind_regions(struct refinement *f)
{
    struct link **links = NULL;

    for (size_t i = 0; i < f->regions.count; i++) {
        struct link *link = f->regions.items[i];

        if (!i || link->from != f->regions.items[i - 1]->from)
            links = godot_links_of(f->pass, &f->scratch, link->from);
        struct file *image = links[*(const int32_t *)link->reference->detail]->to;
        const struct godot_facts *import = godot_import_of(f->pass, image);
        if (image && image->formats && image->kind == KIND_TEXTURE && !import->is_resized) {
            link->to = image;
            link->state = LINK_FOUND;
        }
    }
}

/* Why the editor's scan never comes to the file; empty if it does. */
static struct str why_skipped(struct graph *graph, const struct entry *entry)
{
    if (!path_is_within(entry->path, graph->root->path))
        return STR("it lies outside the project");
    for (; entry != graph->root; entry = entry->parent) {
        struct str shown = graph_show_path(graph, entry->path);

        if (entry->name.ptr[0] == '.')
            return str_format(&graph->arena, "the name of '%.*s' starts with a dot",
                              STR_ARG(shown));
        if (tree_child(graph->tree, entry, STR(".gdignore")))
            return str_format(&graph->arena, "'%.*s' holds a .gdignore", STR_ARG(shown));
        if (tree_child(graph->tree, entry, GODOT_PROJECT))
            return str_format(&graph->arena, "'%.*s' is another project", STR_ARG(shown));
    }
    return STR("");
}

static void report_not_loaded(const struct pass *pass, struct link *link)
{
    struct graph *graph = pass->graph;
    const struct godot_type *type = godot_type_of(pass->settings, link->to->entry->name);
    bool needs_import =
        type->sidecar == SIDECAR_IMPORT && type->kind & (KIND_TEXTURE | KIND_SOUND | KIND_MODEL);
    bool is_skipped = !link->to->is_content;
    struct str reason = is_skipped ? why_skipped(graph, link->to->entry)
                                   : STR("its import is set to 'Keep File' or 'Skip File'");
    struct finding finding = finding_at(
        link, RULE_NOT_LOADED,
        is_skipped && needs_import && !link->reference->site->missing ? SEVERITY_ERROR
                                                                      : SEVERITY_WARNING);

    if (!reason.len || (!is_skipped && !needs_import))
        return;
    if (link->reference->fallback) {
        finding.span = link->reference->fallback->span;
        finding.target = link->reference->fallback->written;
    }
    finding.cause = link->to->entry->path;
    finding.message = str_format(&graph->arena, "'%.*s' %s: %.*s", STR_ARG(finding.target),
                                 needs_import ? "is never imported, so it cannot be loaded"
                                              : "is left out of an exported game",
                                 STR_ARG(reason));
    finding.help = is_skipped ? STR("move it to a folder that the editor shows")
                              : STR("choose an importer for it in the Import dock");
    link->is_settled = true;
    graph_report(graph, &finding);
}

void godot_refine(const struct pass *pass)
{
    struct graph *graph = pass->graph;
    struct refinement f = {pass};

    for (size_t i = 0; i < graph->readings.count; i++) {
        const struct reading *reading = graph->readings.items[i];

        if (reading->part != pass->part || !reading->facts)
            continue;
        /* Without the engine's own importer, the content may be anything. */
        if (reading->file->asset && godot_facts_of(pass, reading->file)->has_other_importer)
            reading->file->asset->formats = NULL;
        for (struct link *link = reading->file->links; link; link = link->next)
            if (is_among(link, reading->facts))
                sort_link(&f, link);
    }
    if (f.unknown_uids.count)
        godot_settle_unknown_uids(pass, &f.scratch, &f.unknown_uids);
    for (size_t i = 0; i < f.unloadable.count; i++)
        report_not_loaded(pass, f.unloadable.items[i]);
    bind_regions(&f);
    godot_check_instances(pass, &f.scratch);
    godot_add_edges(pass, &f.scratch, &f.imported);
    arena_free(&f.scratch);
}

static bool is_ignored_by_engine(const struct pass *pass, const struct finding *finding)
{
    const struct file *file = graph_file_at(pass->graph, finding->path);
    const struct reading *reading = file_reading(file, pass->part);

    if (reading && file->scheme && !file->asset)
        return finding->rule != RULE_ORPHAN_META;
    if (finding->rule == RULE_MISSING_TRANSLATION)
        return godot_import_of(pass, file)->has_other_importer;
    return file && !file->is_content && finding->rule == RULE_UNPORTABLE_PATH &&
           why_skipped(pass->graph, file->entry).len;
}

static void advise_on_stale_uid(const struct pass *pass, struct finding *finding)
{
    struct graph *graph = pass->graph;
    const struct reference *reference = finding->link->reference;
    struct key key = {&godot_uids, .text = godot_uid_of(pass, finding->link->to)};

    if (!key.text.len) {
        finding->help = STR("save both files again in the editor, and commit what it writes");
        return;
    }
    finding->help = STR("save this file again in the editor");
    if (!span_is_set(reference->span))
        return;
    finding->help =
        str_format(&graph->arena, "write '%.*s', or %s", STR_ARG(key.text), finding->help.ptr);
    /* If the UID changed only now, it is the file that should get its old one back. */
    if (!graph_lookup(graph, key)->next &&
        !(graph->base && graph_lookup(graph->base, reference->key)))
        finding->repair = repair_name(reference->span, reference->written, key.text);
}

void godot_review(const struct pass *pass, struct finding *finding)
{
    if (is_ignored_by_engine(pass, finding))
        finding->severity = SEVERITY_OFF;
    if (finding->rule == RULE_STALE_REFERENCE && finding->link && finding->link->fallback &&
        finding->link->reference->key.space == &godot_uids)
        advise_on_stale_uid(pass, finding);
}
