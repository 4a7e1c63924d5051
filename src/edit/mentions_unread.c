/* Content that could not be searched is a risk if it could name one of the moved files. */
#include "edit/mentions.h"

struct unread_check {
    struct mention_check *check;
    bool prefers_ids;     /* most of the project's references are by an id alone */
    struct index spelled; /* a set of pairs of extensions: the first names the second in text */
    struct index seen;
};

static uint64_t pair_hash(struct str from_extension, const struct entry *to)
{
    return str_hash(from_extension, str_hash(path_extension(to->name), 0));
}

static void survey_references(struct unread_check *u)
{
    struct mention_check *c = u->check;
    size_t by_id = 0;
    size_t by_text = 0;

    for (size_t i = 0; i < c->before->files.count; i++)
        for (const struct link *link = c->before->files.items[i]->links; link;
             link = next_link(link)) {
            if (!link->reference || !link->to || link->from->scheme)
                continue;
            const struct fallback *second = link->reference->fallback;
            if (link->reference->key.space->is_opaque &&
                (!second || second->key.space->is_opaque)) {
                by_id++;
                continue;
            }
            by_text++;
            index_add(&c->arena, &u->spelled,
                      pair_hash(path_extension(link->from->entry->name), link->to->entry));
            index_add(&c->arena, &u->spelled, pair_hash(STR(""), link->to->entry));
        }
    u->prefers_ids = by_id > by_text;
}

/* Where a project refers to a type of file by id alone, unread content does too, and ids stay. */
static const struct entry *find_exposed_file(struct unread_check *u, const struct entry *unread)
{
    struct mention_check *c = u->check;
    const struct file *source = graph_find_file(c->before, unread);
    bool is_foreign =
        unread->type == ENTRY_FILE && !(source && (source->readings || source->sidecars));
    struct str extension = source && source->readings ? path_extension(unread->name) : STR("");

    for (size_t i = 0; i < c->moved_files.count; i++) {
        const struct entry *entry = c->moved_files.items[i];
        const struct file *file = graph_find_file(c->before, entry);

        if (entry != unread && (!u->prefers_ids || is_foreign || !file || !file->sidecars ||
                                (file->can_be_unused && is_loaded_by_name(c, entry)) ||
                                index_has(&u->spelled, pair_hash(extension, entry))))
            return entry;
    }
    return NULL;
}

static bool is_model(const struct entry *entry)
{
    return path_has_extension(entry->name,
                              ".fbx .obj .mtl .gltf .glb .dae .blend .3ds .max .ma .mb");
}

/* Importers look for a model's parts below its folder, and in a folder of textures above it. */
static const struct entry *find_moved_part(struct mention_check *c, const struct entry *model)
{
    for (size_t i = 0; i < c->moved_files.count; i++) {
        const struct entry *entry = c->moved_files.items[i];
        const struct entry *folder = entry->parent;
        bool is_near = path_is_within(entry->path, model->parent->path) ||
                       (str_eq_nocase(folder->name, STR("textures")) &&
                        path_is_within(model->path, folder->parent->path));

        if (is_near &&
            (kind_by_extension(entry->name) == KIND_TEXTURE ||
             path_has_extension(entry->name, ".bin .mtl .tif .tiff .exr")) &&
            !str_eq(
                path_relative(&c->arena, entry->path, model->parent->path),
                path_relative(&c->arena, moved_path(c, entry), path_folder(moved_path(c, model)))))
            return entry;
    }
    return NULL;
}

static void check_unread(struct unread_check *u, const struct entry *unread, struct str reason)
{
    struct mention_check *c = u->check;

    if (!index_add(&c->arena, &u->seen, hash_pointer(unread)))
        return;
    const struct entry *named =
        is_model(unread) ? find_moved_part(c, unread) : find_exposed_file(u, unread);
    if (named)
        add_risk(c->mover, unread->path, WHOLE_FILE, "this may name '%s', but %.*s",
                 named->name.ptr, STR_ARG(reason));
}

void check_unread_content(struct mention_check *c, const struct name_search *search)
{
    struct unread_check u = {c};

    survey_references(&u);
    for (size_t i = 0; i < search->unsearched.count; i++)
        check_unread(&u, search->unsearched.items[i].entry,
                     str_concat(&c->arena, STR("it "), search->unsearched.items[i].reason));
    /* The bytes of these were searched, but may be compressed. */
    for (size_t i = 0; i < c->before->gaps.count; i++) {
        const struct gap *gap = &c->before->gaps.items[i];

        if (gap->file && !gap->hides_little &&
            (gap->reason == GAP_BINARY || gap->reason == GAP_UNSUPPORTED))
            check_unread(&u, gap->file->entry, str_from(gap_explanation(gap->reason)));
    }
}
