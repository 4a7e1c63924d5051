#include "tree/checkout.h"

#include <stdlib.h>

#include "base/path.h"
#include "git/marker.h"
#include "tree/disk.h"
#include "tree/git_trees.h"
#include "tree/overlay.h"

/* One repository: the outermost, or a submodule. */
struct part {
    struct str prefix; /* its top, from the checkout's */
    struct repository *repository;
    str_list paths; /* those of the question in hand, from its own top */
};

struct checkout {
    struct arena arena;
    struct str top;
    LIST(struct part *) parts;
    struct map part_of_folder;
    struct repository *borrowed;
    struct git_listing left_out;
    bool is_partial;
    struct tree *disk, *held; /* the two layers of a completed tree */
};

struct checkout *checkout_new(struct str top)
{
    struct checkout *checkout = must_have(calloc(1, sizeof *checkout));

    checkout->top = str_copy(&checkout->arena, top);
    return checkout;
}

static struct part *add_part(struct checkout *checkout, struct str prefix,
                             struct repository *repository)
{
    struct part *part = ARENA_NEW(&checkout->arena, struct part);

    *part = (struct part){prefix, repository};
    LIST_ADD(&checkout->arena, &checkout->parts, part);
    return *map_place(&checkout->arena, &checkout->part_of_folder, prefix) = part;
}

struct checkout *checkout_of(struct repository *repository)
{
    struct checkout *checkout = checkout_new(repository->top);

    checkout->borrowed = repository;
    add_part(checkout, STR(""), repository);
    return checkout;
}

void checkout_free(struct checkout *checkout)
{
    if (!checkout)
        return;
    tree_free(checkout->held);
    tree_free(checkout->disk);
    for (size_t i = 0; i < checkout->parts.count; i++)
        if (checkout->parts.items[i]->repository != checkout->borrowed)
            git_close(checkout->parts.items[i]->repository);
    arena_free(&checkout->arena);
    free(checkout);
}

/* Null if the folder is in no repository. */
static struct part *part_of(struct checkout *checkout, struct str folder)
{
    struct arena *arena = &checkout->arena;
    struct part *part = map_get(&checkout->part_of_folder, folder);

    if (part)
        return part;
    struct str place = folder.len ? path_join(arena, checkout->top, folder) : checkout->top;
    struct str top = find_work_tree(arena, place);
    bool is_inside = top.len && path_is_within(top, checkout->top);
    struct str prefix = is_inside ? path_below(top, checkout->top) : STR("");
    if (is_inside && str_eq(top, place))
        return add_part(checkout, prefix, git_open(top, true));
    if (folder.len)
        part = part_of(checkout, prefix);
    *map_place(arena, &checkout->part_of_folder, str_copy(arena, folder)) = part;
    return part;
}

struct repository *checkout_repository(struct checkout *checkout, struct str path,
                                       struct str *inner)
{
    const struct part *part = part_of(checkout, path_folder(path));

    *inner = part ? path_below(path, part->prefix) : path;
    return part ? part->repository : NULL;
}

const struct failure *checkout_failure(struct checkout *checkout)
{
    const struct failure *failure = NULL;

    part_of(checkout, STR(""));
    for (size_t i = 0; i < checkout->parts.count && !failure; i++)
        failure = git_failure(checkout->parts.items[i]->repository);
    return failure;
}

enum checkout_state checkout_state(struct checkout *checkout)
{
    if (checkout_failure(checkout))
        return CHECKOUT_UNKNOWN;
    return checkout->parts.count ? CHECKOUT_KNOWN : CHECKOUT_NO_REPOSITORY;
}

typedef struct map path_question(struct repository *repository, const str_list *paths);

static struct map ask_each_part(struct checkout *checkout, const str_list *paths,
                                path_question *ask)
{
    struct arena *arena = &checkout->arena;
    struct map answers = {0};

    for (size_t i = 0; i < paths->count; i++) {
        struct part *part = part_of(checkout, path_folder(paths->items[i]));

        if (part)
            LIST_ADD(arena, &part->paths, path_below(paths->items[i], part->prefix));
    }
    for (size_t i = 0; i < checkout->parts.count; i++) {
        struct part *part = checkout->parts.items[i];
        struct map own = part->paths.count ? ask(part->repository, &part->paths) : (struct map){0};

        for (size_t k = 0; k < part->paths.count; k++) {
            void *answer = map_get(&own, part->paths.items[k]);

            if (answer)
                *map_place(arena, &answers, path_join(arena, part->prefix, part->paths.items[k])) =
                    answer;
        }
        part->paths.count = 0;
    }
    return answers;
}

struct map checkout_ignored(struct checkout *checkout, const str_list *paths)
{
    return ask_each_part(checkout, paths, git_ignore_rules);
}

struct map checkout_lockable(struct checkout *checkout, const str_list *paths)
{
    return ask_each_part(checkout, paths, git_lockable_paths);
}

struct map checkout_in_lfs(struct checkout *checkout, const str_list *paths)
{
    return ask_each_part(checkout, paths, git_lfs_paths);
}

/* The first entry on the way to `path` that the disk lacks; null if it has all, or an obstacle. */
static const struct entry *first_absent(const struct checkout *checkout, struct str path)
{
    const struct entry *on_disk = tree_root(checkout->disk);
    const struct entry *held = tree_root(checkout->held);

    while (path.len && held && on_disk->type == ENTRY_FOLDER) {
        struct str name = str_split(&path, '/');

        held = tree_child(checkout->held, held, name);
        on_disk = tree_child(checkout->disk, on_disk, name);
        /* The disk shows an absent folder above a submodule as if it were that submodule. */
        if (!on_disk || (on_disk->type == ENTRY_SUBMODULE && held && held->type == ENTRY_FOLDER))
            return held;
    }
    return NULL;
}

static struct tree *lay_over_disk(struct checkout *checkout)
{
    struct overlay *overlay = overlay_new(checkout->disk, checkout->held);
    struct index placed = {0};

    for (size_t i = 0; i < checkout->left_out.count; i++) {
        const struct entry *entry = first_absent(checkout, checkout->left_out.items[i].path);

        if (entry && index_add(&checkout->arena, &placed, hash_pointer(entry))) {
            overlay_hide(overlay, entry->path);
            overlay_place(overlay, entry->path, entry);
        }
    }
    return overlay_finish(overlay);
}

/* Adds what the repository at `folder` leaves out. False if that may be anything. */
static bool add_left_out(struct checkout *checkout, struct tree *disk, struct str folder)
{
    struct arena *arena = &checkout->arena;
    bool is_open = checkout->borrowed && !folder.len;
    enum sparseness sparseness =
        is_open ? SPARSE_YES : work_tree_sparseness(path_join(arena, checkout->top, folder));
    const struct part *part = sparseness == SPARSE_NO ? NULL : part_of(checkout, folder);

    if (!part)
        return true;
    struct git_listing listing =
        is_open ? *git_index(part->repository) : git_list_skipped(part->repository);
    for (size_t i = 0; i < listing.count; i++) {
        struct git_item item = listing.items[i];

        if (!item.is_skipped)
            continue;
        item.path = path_join(arena, part->prefix, item.path);
        if (!tree_find(disk, item.path))
            LIST_ADD(arena, &checkout->left_out, item);
    }
    return sparseness != SPARSE_YES || !git_failure(part->repository);
}

struct tree *checkout_complete(struct checkout *checkout, struct tree *disk)
{
    str_list folders = {0};
    bool is_known = true;
    os_handle top;

    if (!os_open_folder(checkout->top.ptr, &top)) {
        folders = find_submodules(&checkout->arena, top).present;
        os_close(top);
    }
    for (size_t i = 0; i < folders.count; i++)
        is_known &= add_left_out(checkout, disk, folders.items[i]);
    if (!is_known) {
        tree_free(disk);
        return NULL;
    }
    const struct part *outermost = checkout->left_out.count ? part_of(checkout, STR("")) : NULL;
    if (!outermost) {
        checkout->left_out.count = 0;
        return disk;
    }
    git_sort(&checkout->left_out);
    checkout->is_partial = git_is_partial(outermost->repository);
    checkout->disk = disk;
    checkout->held = tree_open_snapshot(outermost->repository, &checkout->left_out, NULL);
    return lay_over_disk(checkout);
}

struct str checkout_left_out(const struct checkout *checkout, struct str path)
{
    const struct git_listing *listing = &checkout->left_out;
    const struct git_item *item = git_find(listing, path);
    struct arena scratch = {0};

    if (item)
        return item->path;
    size_t at = path.len ? git_seek(listing, str_concat(&scratch, path, STR("/"))) : 0;
    arena_free(&scratch);
    return at < listing->count && path_is_within(listing->items[at].path, path)
               ? listing->items[at].path
               : STR("");
}

bool checkout_is_on_server(const struct checkout *checkout, struct str folder)
{
    return checkout->is_partial &&
           !tree_is_folder(checkout->disk, tree_find(checkout->disk, folder));
}

const struct failure *checkout_read_failure(const struct checkout *checkout)
{
    for (size_t i = 0; checkout->held && i < checkout->parts.count; i++) {
        const struct part *part = checkout->parts.items[i];

        if (git_failure(part->repository) && checkout_left_out(checkout, part->prefix).len)
            return git_failure(part->repository);
    }
    return NULL;
}
