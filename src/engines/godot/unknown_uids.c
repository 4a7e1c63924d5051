/* Who owns a UID that no file claims. */
#include "base/path.h"
#include "base/unicode.h"
#include "engines/godot/md5.h"
#include "engines/godot/resolve.h"
#include "engines/godot/uid.h"
#include "syntax/markers.h"

enum {
    PIECE = 64 << 10,
    HASHES_AHEAD = 8 /* for each thread */
};

struct file_uid {
    struct str uid; /* the one that the file claims */
    char md5[33];   /* of its content; empty if that is not here */
    bool is_hashed;
    bool is_derived; /* we have worked out the one that the editor would give it */
    bool is_hidden;  /* it may have one that we cannot read */
    bool is_paired;  /* a reference with both a UID and a path has shown what its UID is */
};

struct uid_owners {
    const struct view *view;
    const struct godot_settings *settings;
    struct file_uid *files;
    struct map owners;  /* by UID: files that come to own it, though no sidecar says so */
    struct map orphans; /* by UID: the sidecars that outlived their asset */
    struct map paths;   /* by UID: a link that pairs it with a path */
    struct map hidden;  /* by name: the files whose UID is still unknown */
    LIST(const struct reference *) lone; /* to a UID that nothing claims, with no path beside it */
    const struct file *first_hidden;
    size_t hashed_ahead;
    bool lacks_translations; /* the importer gives each one that it makes a UID */
};

static struct str claimed_uid(const struct view *view, const struct file *file)
{
    const struct reading *reading = file_reading(file, view->part);

    for (size_t i = 0; reading && reading->facts && i < reading->facts->definition_count; i++)
        if (reading->facts->definitions[i].key.space == &godot_uids)
            return reading->facts->definitions[i].key.text;
    return STR("");
}

/* What the file or its sidecar claims; empty if nothing. */
static struct str uid_of(const struct view *view, const struct file *file)
{
    struct str uid = claimed_uid(view, file);

    for (file = file ? file->sidecars : NULL; file && !uid.len; file = file->next_sidecar)
        uid = claimed_uid(view, file);
    return uid;
}

struct hashing {
    const struct uid_owners *owners;
    const struct file *const *files;
};

static void hash_content(void *context, struct arena *scratch, size_t index)
{
    const struct hashing *hashing = context;
    const struct file *file = hashing->files[index];
    struct file_uid *file_uid = &hashing->owners->files[file->index];
    char *room = arena_bytes(scratch, PIECE);
    struct content content;
    struct md5 md5 = {0};
    bool is_pointer = false;

    content_open(hashing->owners->view->graph->tree, file->entry, &content);
    for (struct str piece = {room, PIECE}; piece.len == PIECE && !content.problem;) {
        piece.len = content_read(&content, md5.length, room, PIECE);
        is_pointer |= !md5.length && is_lfs_pointer(piece);
        md5_add(&md5, piece);
    }
    content_close(&content);
    if (!content.problem && !is_pointer)
        memcpy(file_uid->md5, md5_finish(&md5, scratch).ptr, sizeof file_uid->md5);
    file_uid->is_hashed = true;
}

static bool can_derive(const struct uid_owners *u, const struct file *file)
{
    const struct file_uid *file_uid = &u->files[file->index];

    return !file_uid->is_derived && !file_uid->is_hidden && !file_uid->uid.len &&
           file->is_content && godot_type_of(u->settings, file->entry->name)->sidecar &&
           !godot_import_of(u->view, file)->is_not_imported;
}

/* Finds the UID that the editor will give a file whose sidecar is lost. */
static void derive(struct uid_owners *u, const struct file *file)
{
    struct file_uid *file_uid = &u->files[file->index];

    if (!can_derive(u, file))
        return;
    file_uid->is_derived = true;
    if (!file_uid->is_hashed)
        view_parallel(u->view, 1, hash_content, &(struct hashing){u, &file});
    struct str md5 = str_from(file_uid->md5);
    struct str path = godot_res_path(u->view->arena, u->settings, file->entry->path);
    const struct str spellings[] = {path, text_fold(u->view->arena, path)};
    file_uid->is_hidden = !md5.len;
    for (size_t i = 0; md5.len && i < COUNT_OF(spellings); i++)
        *map_place(u->view->arena, &u->owners,
                   uid_derive(u->view->arena, u->settings->name, spellings[i], md5)) = (void *)file;
}

static void index_files(struct uid_owners *u)
{
    const struct graph *graph = u->view->graph;

    u->files = ARENA_ARRAY(u->view->arena, struct file_uid, graph->files.count);
    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];
        struct file_uid *file_uid = &u->files[file_subject(file)->index];
        struct str uid = claimed_uid(u->view, file);

        if (file->scheme && !file->asset) {
            *map_place(u->view->arena, &u->orphans, uid) = (void *)file;
            continue;
        }
        file_uid->is_hidden |= godot_facts_of(u->view, file)->hides_uid;
        if (uid.len)
            file_uid->uid = uid;
    }
}

/* With no sidecar of its kind in the project, one finding speaks for all the files. */
static bool lacks_every_sidecar(const struct uid_owners *u, const struct file *file)
{
    return u->settings->lacks_all[godot_type_of(u->settings, file->entry->name)->sidecar];
}

/* A reference whose path leads to a file tells us the UID that we could not read there. */
static void pair(struct uid_owners *u, const struct link *link)
{
    struct file_uid *file_uid = &u->files[link->to->index];

    if (!lacks_every_sidecar(u, link->to))
        derive(u, link->to);
    if (file_uid->is_hidden) {
        file_uid->is_paired = true;
        *map_place(u->view->arena, &u->owners, link->reference->key.text) = (void *)link->to;
    }
}

static bool is_absent_translation(struct uid_owners *u, struct key key)
{
    return key.space == &godot_outputs && path_has_extension(key.text, ".translation .*") &&
           !godot_file_of_output(u->view, key.text);
}

static size_t depth_of(const struct file *file)
{
    size_t depth = 0;

    for (const struct entry *entry = file->entry; entry; entry = entry->parent)
        depth++;
    return depth;
}

static int compare_depths(const void *a, const void *b)
{
    const struct file *x = *(const struct file *const *)a;
    const struct file *y = *(const struct file *const *)b;

    return depth_of(x) != depth_of(y) ? ORDER_OF(depth_of(x), depth_of(y))
                                      : ORDER_OF(x->index, y->index);
}

static bool may_be_taken_by(const struct file *file, const struct site *site)
{
    return !site->wants || !file->kind || site->wants & file->kind;
}

/* Hashes the next files of a search on all cores. Most searches end soon, so it starts with few. */
static void hash_ahead(struct uid_owners *u, const file_list *files, size_t next,
                       const struct site *site)
{
    size_t most = (size_t)HASHES_AHEAD * u->view->graph->jobs;
    struct arena scratch = {0};
    file_list batch = {0};

    for (; next < files->count && batch.count < most && batch.count <= u->hashed_ahead; next++)
        if (may_be_taken_by(files->items[next], site) &&
            !u->files[files->items[next]->index].is_hashed)
            LIST_ADD(&scratch, &batch, files->items[next]);
    view_parallel(u->view, batch.count, hash_content, &(struct hashing){u, batch.items});
    u->hashed_ahead += batch.count;
    arena_free(&scratch);
}

/*
 * Deriving reads whole assets, and only a UID with no path beside it is worth that. The search
 * keeps to the kinds that the reference can take, and starts at the top, where an icon mostly lies.
 */
static void derive_until_owned(struct uid_owners *u)
{
    const struct graph *graph = u->view->graph;
    file_list files = {0};
    struct index exhausted = {0}; /* the sites for which every file has been tried */

    for (size_t i = 0; i < graph->files.count; i++)
        if (can_derive(u, graph->files.items[i]))
            LIST_ADD(u->view->arena, &files, graph->files.items[i]);
    LIST_SORT(&files, compare_depths);
    for (size_t i = 0; i < u->lone.count; i++) {
        const struct reference *reference = u->lone.items[i];
        size_t next = index_has(&exhausted, hash_pointer(reference->site)) ? files.count : 0;

        for (; next < files.count && !map_get(&u->owners, reference->key.text); next++) {
            if (!may_be_taken_by(files.items[next], reference->site))
                continue;
            if (!u->files[files.items[next]->index].is_hashed)
                hash_ahead(u, &files, next, reference->site);
            derive(u, files.items[next]);
        }
        if (next == files.count)
            index_add(u->view->arena, &exhausted, hash_pointer(reference->site));
    }
}

static void find_owners(struct uid_owners *u)
{
    const struct graph *graph = u->view->graph;

    for (size_t i = 0; i < graph->symbols.count && !u->lacks_translations; i++)
        u->lacks_translations = is_absent_translation(u, graph->symbols.items[i]->definition->key);
    if (u->lone.count)
        derive_until_owned(u);
    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        if (!u->files[i].is_hidden || u->files[i].is_paired)
            continue;
        *map_place(u->view->arena, &u->hidden, file->entry->name) = (void *)file;
        if (!u->first_hidden)
            u->first_hidden = file;
    }
}

/* What may own the UID without our knowing, in words; empty if nothing does. */
static struct str possible_owner(struct uid_owners *u, const struct link *link)
{
    const struct fallback *path = link->reference->fallback;
    const struct file *hidden =
        path ? map_get(&u->hidden, path_name(path->key.text)) : u->first_hidden;

    if (!uid_normal(u->view->arena, link->reference->key.text).len)
        return STR("");
    if (hidden)
        return str_format(u->view->arena, "'%.*s', which could not be read,",
                          STR_ARG(view_show_path(u->view, hidden->entry->path)));
    if (!path && link->site->tag == USE_TRANSLATION && u->lacks_translations)
        return STR("a translation that the importer makes");
    return !path && u->settings->has_blind_spot ? STR("a file in a folder that is not here")
                                                : STR("");
}

/* A UID says nothing to a person, so tell which file it used to be, if anything remembers. */
static struct explanation explain_lone_uid(const struct uid_owners *u, const struct link *link,
                                           const struct file *orphan)
{
    struct arena *arena = u->view->arena;
    const struct link *paired = map_get(&u->paths, link->reference->key.text);
    struct explanation why = {0};

    if (godot_may_be_added_again(u->view, link))
        why.doubt = "but a plug-in may add this autoload anew when the editor opens";
    if (orphan) {
        why.help = str_format(
            arena, "it belonged to '%.*s': restore that, or move '%s' to where it is now",
            STR_ARG(path_stem(orphan->entry->name)), orphan->entry->name.ptr);
        why.related[0] = (struct related){orphan->entry->path, WHOLE_FILE, STR("left behind")};
    } else if (paired) {
        why.help = str_format(arena, "it belonged to '%.*s': write the path of that file",
                              STR_ARG(paired->reference->fallback->written));
    } else if (!link->site->help) {
        why.help = STR("restore the file with its .uid or .import file, or choose it again");
    }
    return why;
}

/* For a reference that only its path still serves. */
static struct explanation explain_stale_uid(const struct view *view, const struct link *link)
{
    const struct graph *graph = view->graph;
    const struct reference *reference = link->reference;
    struct key key = {&godot_uids, .text = uid_of(view, link->to)};
    struct explanation why = {.help = STR("save this file again in the editor")};

    if (!key.text.len)
        why.help = STR("save both files again in the editor, and commit what it writes");
    if (!key.text.len || !span_is_set(reference->span))
        return why;
    why.help = str_format(view->arena, "write '%.*s', or %s", STR_ARG(key.text), why.help.ptr);
    /* If the UID changed only now, it is the file that should get its old one back. */
    if (!graph_lookup(graph, key)->next &&
        !(graph->base && graph_lookup(graph->base, reference->key)))
        why.repair = repair_name(reference->span, reference->written, key.text);
    return why;
}

static bool is_asset_generated(const struct graph *graph, const struct file *sidecar)
{
    struct str path = sidecar->entry->path;

    return graph_is_generated(graph, str_slice(path, 0, path.len - sidecar->scheme->suffix.len));
}

static struct resolution resolve_miss(struct uid_owners *u, const struct link *link)
{
    const struct view *view = u->view;
    const struct reference *reference = link->reference;
    const struct file *orphan = map_get(&u->orphans, reference->key.text);
    const struct file *owner = map_get(&u->owners, reference->key.text);

    if (owner)
        return (struct resolution){LINK_FOUND, owner};
    if (orphan && is_asset_generated(view->graph, orphan))
        return resolved_as(view, link, LINK_GENERATED, NULL);
    struct str unseen = orphan ? STR("") : possible_owner(u, link);
    if (unseen.len)
        return resolved_as(
            view, link, LINK_UNVERIFIED,
            &(struct explanation){
                .severity = SEVERITY_NOTE,
                .may_be_in_unread = true,
                .message = str_format(view->arena, "'%.*s' was not checked: %.*s may have that UID",
                                      STR_ARG(reference->written), STR_ARG(unseen)),
            });
    if (reference->fallback || reference->site->is_mention)
        return as_looked_up(link);
    struct explanation why = explain_lone_uid(u, link, orphan);
    return resolved_as(view, link, LINK_MISSING, &why);
}

struct resolution godot_resolve_unknown_uid(const struct view *view, const struct link *link)
{
    struct uid_owners *u = ((struct godot_cache *)view->cache)->uid_owners;

    if (link->state == LINK_MISSING)
        return resolve_miss(u, link);
    if (link->state != LINK_FOUND)
        return as_looked_up(link);
    /* The path led to the file, and the editor will give it this very UID, or we cannot tell. */
    if (lacks_every_sidecar(u, link->to) || u->files[link->to->index].is_hidden ||
        map_get(&u->owners, link->reference->key.text) == link->to)
        return (struct resolution){LINK_FOUND, link->to};
    struct explanation why = explain_stale_uid(view, link);
    return resolved_as(view, link, LINK_FOUND, &why);
}

static bool has_unknown_uid(const struct link *link)
{
    return link->reference && link->reference->key.space == &godot_uids && !link->symbol;
}

struct uid_owners *godot_find_uid_owners(const struct view *view)
{
    struct uid_owners *u = NULL;

    for (size_t i = 0; i < view->graph->files.count; i++)
        for (const struct link *link = view->graph->files.items[i]->links; link;
             link = next_link(link)) {
            if (!has_unknown_uid(link))
                continue;
            if (!u) {
                u = ARENA_NEW(view->arena, struct uid_owners);
                *u = (struct uid_owners){view, view->settings};
                index_files(u);
            }
            if (link->reference->fallback)
                *map_place(view->arena, &u->paths, link->reference->key.text) = (void *)link;
            if (link->to && !godot_output_for(view, link))
                pair(u, link);
            if (link->state == LINK_MISSING && !link->reference->fallback)
                LIST_ADD(view->arena, &u->lone, link->reference);
        }
    if (u)
        find_owners(u);
    return u;
}

static bool expects_uid(const struct link *link, const struct entry *asset)
{
    return link->to && link->to->entry == asset && has_unknown_uid(link);
}

/* Best is a reference with no path to fall back on. Null if none has a UID for the asset. */
static const struct reference *find_expecting(const struct graph *graph, const struct entry *asset)
{
    const struct reference *found = NULL;

    for (size_t i = 0; i < graph->files.count; i++)
        for (const struct link *link = graph->files.items[i]->links; link; link = next_link(link)) {
            if (!expects_uid(link, asset))
                continue;
            found = link->reference;
            if (!found->fallback)
                return found;
        }
    return found;
}

struct str godot_compose_uid(const struct sidecar_draft *draft)
{
    const struct reference *expecting = find_expecting(draft->graph, draft->asset);
    struct str uid = expecting ? expecting->key.text : uid_draw(draft->arena, &draft->entropy);

    return str_concat(draft->arena, uid, STR("\n"));
}
