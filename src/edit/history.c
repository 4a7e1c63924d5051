#include "edit/history.h"

#include "base/path.h"
#include "edit/sidecars.h"
#include "git/blobs.h"
#include "tree/content.h"
#include "tree/gitignore.h"

enum {
    LARGEST_COMPARED = 1 << 30
};

/* The assets with one content that have vanished since the base, and those that lack a sidecar. */
struct likeness {
    const struct file *vanished;
    size_t vanished_count, bare_count;
};

struct historian {
    struct graph *graph;
    const struct workspace *workspace;
    struct arena arena;
    struct buffer bytes;
    struct gitignore gitignore;
    struct index likenesses;
    struct map findings; /* of missing and orphaned sidecars, by the sidecar's path */
    struct map deleted;  /* the last blob of each sidecar that a commit deleted */
    struct map searched; /* the suffixes that `deleted` covers */
    struct map origins;  /* for each shared GUID, the file that first had it */
};

/* Of the names in it, less the hidden ones that file managers leave. 0 if there are none. */
static uint64_t hash_folder(struct tree *tree, const struct entry *folder)
{
    const struct listing *listing = tree_list(tree, folder);
    uint64_t hash = 0;

    for (const struct entry *entry = listing->entries; entry != listing_end(listing); entry++)
        if (entry->name.ptr[0] != '.')
            hash = str_hash(entry->name, hash + 1);
    return hash;
}

static uint64_t hash_file(struct historian *h, struct tree *tree, const struct entry *file)
{
    struct loaded loaded = content_load(tree, file, LARGEST_COMPARED, &h->bytes);

    if (loaded.problem || loaded.is_too_large || !loaded.bytes.len)
        return 0;
    return str_hash(loaded.bytes, 0);
}

/* Null for what is empty or cannot be read. */
static struct likeness *likeness_of(struct historian *h, struct tree *tree,
                                    const struct entry *entry)
{
    uint64_t hash =
        entry->type == ENTRY_FOLDER ? hash_folder(tree, entry) : hash_file(h, tree, entry);

    if (!hash)
        return NULL;
    void **place = index_place(&h->arena, &h->likenesses, hash, NULL, NULL);
    if (!*place)
        *place = ARENA_NEW(&h->arena, struct likeness);
    return *place;
}

static void gather_vanished(struct historian *h)
{
    const struct graph *base = h->graph->base;

    for (size_t i = 0; base && i < base->files.count; i++) {
        const struct file *file = base->files.items[i];
        struct likeness *likeness = file->sidecars && !tree_find(h->graph->tree, file->entry->path)
                                        ? likeness_of(h, base->tree, file->entry)
                                        : NULL;

        if (likeness) {
            likeness->vanished = file;
            likeness->vanished_count++;
        }
    }
}

static struct str blob_text(struct historian *h, struct str id)
{
    struct str bytes = {0};

    git_read_blob(h->workspace->repository, id, false, &h->bytes, &bytes);
    return str_copy(&h->graph->arena, bytes);
}

static struct str last_committed(struct historian *h, struct str path, struct str suffix)
{
    struct repository *repository = h->workspace->repository;
    struct str raw = {0};

    if (h->workspace->bases.count && map_add(&h->arena, &h->searched, suffix))
        git_ask(repository,
                GIT_ARGUMENTS("log", "--diff-filter=D", "--raw", "-z", "--no-abbrev",
                              "--no-renames", "--no-show-signature", "--no-follow", "--no-relative",
                              "--format=", "HEAD", "--",
                              str_concat(&h->arena, STR(":(top)*"), suffix).ptr),
                &raw);
    while (raw.len) {
        struct git_item item = git_take_change(repository, &raw).before;
        void **place = map_place(&h->arena, &h->deleted, item.path);

        if (!*place)
            *place = arena_copy(&h->arena, &item.id, 1, sizeof item.id);
    }
    const struct str *id = map_get(&h->deleted, path);
    return id ? blob_text(h, *id) : STR("");
}

/* From the index, the base, or the commit that deleted it. */
static struct str old_sidecar(struct historian *h, struct str path, struct str suffix)
{
    const struct git_item *staged = git_find(&h->workspace->listing, path);
    const struct file *based = graph_file_at(h->graph->base, path);

    if (staged && staged->mode == GIT_FILE && !staged->is_unmerged)
        return blob_text(h, staged->id);
    if (based)
        return content_text(&h->graph->arena, h->graph->base->tree, based->entry);
    return last_committed(h, path, suffix);
}

static void recall_sidecar(struct historian *h, const struct missing_sidecar *missing,
                           const struct likeness *likeness)
{
    struct str suffix = missing->scheme->suffix;
    struct str asset = missing->asset->entry->path;
    struct str path = str_concat(&h->graph->arena, asset, suffix);
    struct finding *finding = map_get(&h->findings, path);

    if (!finding)
        return;
    if (likeness && likeness->vanished_count == 1 && likeness->bare_count == 1)
        asset = likeness->vanished->entry->path;
    else if (finding->repair.type == REPAIR_MOVE)
        return;
    else if (h->workspace->bases.count)
        asset = renamed_from(&h->workspace->bases.items[0].renames, asset);
    struct str old_path = str_concat(&h->graph->arena, asset, suffix);
    struct finding *orphan = map_get(&h->findings, old_path);
    if (orphan && orphan->rule == RULE_ORPHAN_META) {
        orphan->repair = finding->repair =
            (struct repair){REPAIR_MOVE, .text = path, .path = old_path};
        return;
    }
    if (gitignore_excludes(&h->gitignore, path, false) && !git_find(&h->workspace->listing, path))
        return; /* it was taken out of git on purpose */
    struct str bytes = old_sidecar(h, old_path, suffix);
    if (bytes.len)
        finding->repair = (struct repair){REPAIR_SIDECAR, .old = bytes, .text = suffix};
}

static void recall_sidecars(struct historian *h)
{
    const struct graph *graph = h->graph;
    size_t count = graph->missing_sidecars.count;
    struct likeness **likenesses = ARENA_ARRAY(&h->arena, struct likeness *, count);

    if (count)
        gather_vanished(h);
    for (size_t i = 0; i < count && h->likenesses.count; i++) {
        const struct entry *asset = graph->missing_sidecars.items[i].asset->entry;

        if (!graph_file_at(graph->base, asset->path))
            likenesses[i] = likeness_of(h, graph->tree, asset);
        if (likenesses[i])
            likenesses[i]->bare_count++;
    }
    for (size_t i = 0; i < count; i++)
        recall_sidecar(h, &graph->missing_sidecars.items[i], likenesses[i]);
}

/* The path of the one file in which a commit first had the id; empty if there were several. */
static struct str first_holder(struct historian *h, const struct symbol *symbol)
{
    struct repository *repository = h->workspace->repository;
    struct str id = written_name(symbol->definition);
    struct str kind = path_extension(symbol->file->entry->name);
    struct str raw = {0};

    git_ask(repository,
            GIT_ARGUMENTS("log", str_concat(&h->arena, STR("-S"), id).ptr, "--raw", "-z",
                          "--no-renames", "--no-textconv", "--no-show-signature", "--no-follow",
                          "--no-relative", "--root", "--topo-order", "--format=%x01", "HEAD", "--",
                          str_concat(&h->arena, STR(":(top)*"), kind).ptr),
            &raw);
    /* The byte 1 starts each commit, and the oldest comes last. */
    raw = str_skip(raw, str_find_char(raw, str_find_last(raw, '\1'), ':'));
    struct str holder = STR("");
    size_t count = 0;
    while (raw.len) {
        struct git_change change = git_take_change(repository, &raw);

        /* Where the id can stand in a reference too, only the file that defines it counts. */
        for (const struct symbol *rival = symbol; rival; rival = rival->next)
            if (str_eq(rival->file->entry->path, change.path)) {
                holder = change.path;
                count++;
            }
    }
    return count == 1 ? holder : STR("");
}

static void find_original(struct historian *h, struct finding *finding)
{
    const struct symbol *own = symbol_at(h->graph, finding->path, finding->span);
    const struct symbol *before = own ? graph_lookup(h->graph->base, own->definition->key) : NULL;

    if (!before || !before->next || !own->asset)
        return;
    void **place = map_place(&h->arena, &h->origins, own->definition->key.text);
    if (!*place) {
        struct str path = first_holder(h, graph_lookup(h->graph, own->definition->key));

        *place = arena_copy(&h->arena, &path, 1, sizeof path);
    }
    const struct file *original = graph_file_at(h->graph, *(const struct str *)*place);
    if (original && original->readings && original != own->file &&
        (original->asset || !original->scheme))
        finding->repair = (struct repair){REPAIR_KEY, finding->span};
}

void add_repairs_from_git(struct graph *graph, const struct workspace *workspace)
{
    struct historian h = {graph, workspace, .gitignore = {&graph->arena, graph->tree}};

    for (size_t i = 0; i < graph->findings.count; i++) {
        struct finding *finding = &graph->findings.items[i];

        if (finding->rule == RULE_GUID_COLLISION && !finding->repair.type && graph->base)
            find_original(&h, finding);
        else if (finding->rule == RULE_ORPHAN_META)
            *map_place(&h.arena, &h.findings, finding->path) = finding;
        else if (finding->rule == RULE_MISSING_META)
            *map_place(&h.arena, &h.findings,
                       path_join(&h.arena, path_folder(finding->path), finding->target)) = finding;
    }
    recall_sidecars(&h);
    buffer_free(&h.bytes);
    arena_free(&h.arena);
}
