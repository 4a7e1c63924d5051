/* The pass over the linked graph: it sorts out the links that need more than a look-up. */
#include "engines/godot/refine.h"

struct refinement {
    const struct pass *pass;
    struct arena scratch;
    link_list unknown_uids, imported, regions, unloadable;
    struct map claimants, absent_libraries;
    struct outputs outputs;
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

struct link **godot_links_of(const struct pass *pass, struct arena *arena, struct file *file)
{
    const struct facts *facts = file_reading(file, pass->part)->facts;
    struct link **links = ARENA_ARRAY(arena, struct link *, facts->reference_count);

    for (struct link *link = file->links; link; link = link->next)
        if (link_is_from(link, facts))
            links[link->reference - facts->references] = link;
    return links;
}

static void settle_absent_path(struct refinement *f, struct link *link, struct str path)
{
    const struct reference *reference = link->reference;

    if (godot_bind_output(&f->outputs, link, path))
        return;
    /* One note is enough for a library that several platforms share. */
    if (reference->site->tag == USE_LIBRARY)
        link->is_settled = !map_add(&f->scratch, &f->absent_libraries, path);
    else if (link->state == LINK_MISSING && reference->key.space == &path_space &&
             reference->site->missing != SEVERITY_OFF)
        godot_check_case_of_output(&f->outputs, link);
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

void godot_refine(const struct pass *pass)
{
    struct graph *graph = pass->graph;
    struct refinement f = {pass, .outputs = {pass, &f.scratch}};

    for (size_t i = 0; i < graph->readings.count; i++) {
        const struct reading *reading = graph->readings.items[i];

        if (reading->part != pass->part || !reading->facts)
            continue;
        /* Without the engine's own importer, the content may be anything. */
        if (reading->file->asset && godot_facts_of(pass, reading->file)->has_other_importer)
            reading->file->asset->formats = NULL;
        for (struct link *link = reading->file->links; link; link = link->next)
            if (link_is_from(link, reading->facts))
                sort_link(&f, link);
    }
    if (f.unknown_uids.count)
        godot_settle_unknown_uids(pass, &f.scratch, &f.unknown_uids);
    for (size_t i = 0; i < f.unloadable.count; i++)
        godot_report_not_loaded(pass, f.unloadable.items[i]);
    bind_regions(&f);
    godot_check_instances(pass, &f.scratch);
    godot_link_outputs_to_sources(pass, &f.scratch);
    godot_add_edges(pass, &f.scratch, &f.imported);
    arena_free(&f.scratch);
}
