#include "git/listing.h"

#include "base/path.h"
#include "os/files.h"

enum {
    LISTING_CALL,
    DIRTY_CALL
};

static enum git_mode mode_from(struct str digits)
{
    if (str_starts(digits, STR("10")))
        return GIT_FILE;
    if (str_starts(digits, STR("12")))
        return GIT_LINK;
    return str_starts(digits, STR("16")) ? GIT_SUBMODULE : GIT_ABSENT;
}

static int compare_items(const void *a, const void *b)
{
    return str_compare(((const struct git_item *)a)->path, ((const struct git_item *)b)->path);
}

void git_sort(struct git_listing *listing)
{
    LIST_SORT(listing, compare_items);
}

size_t git_seek(const struct git_listing *listing, struct str path)
{
    size_t low = 0;

    for (size_t high = listing->count; low < high;) {
        size_t middle = low + (high - low) / 2;

        if (str_compare(listing->items[middle].path, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static struct git_item *find(const struct git_listing *listing, struct str path)
{
    size_t at = git_seek(listing, path);

    return at < listing->count && str_eq(listing->items[at].path, path) ? &listing->items[at]
                                                                        : NULL;
}

const struct git_item *git_find(const struct git_listing *listing, struct str path)
{
    return find(listing, path);
}

static struct git_listing with_room_for(struct repository *repository, size_t count)
{
    return (struct git_listing){ARENA_ARRAY(&repository->arena, struct git_item, count), 0, count};
}

static size_t count_records(struct str text)
{
    size_t count = 0;

    for (; text.len; count++)
        str_split(&text, '\0');
    return count;
}

/* Each record is "TAG MODE ID STAGE\tPATH". Git does not watch a file whose tag is not H. */
static struct git_listing parse_index(struct repository *repository, struct str text)
{
    struct git_listing index = with_room_for(repository, count_records(text));

    while (text.len) {
        struct str record = str_split(&text, '\0');
        struct git_item item = {.repository = repository, .is_staged = true};
        char tag = str_at(str_split(&record, ' '), 0);

        item.is_on_disk = tag == 'H' && !repository->trusts_no_disk;
        item.is_skipped = to_lower(tag) == 's';
        item.mode = mode_from(str_split(&record, ' '));
        item.id = str_split(&record, ' ');
        item.is_unmerged = !str_is(str_split(&record, '\t'), "0");
        item.path = record;
        if (!item.is_unmerged || !index.count ||
            !str_eq(index.items[index.count - 1].path, item.path))
            index.items[index.count++] = item;
    }
    return index;
}

/* By SHA-1 and by SHA-256. */
static bool is_empty_blob(struct str id)
{
    return str_starts(id, STR("e69de29bb2d1d643")) || str_starts(id, STR("473a0f4c3be8a936"));
}

/* `git add -N` leaves an empty entry that looks like any other, but that a commit omits. */
static void drop_intents(struct repository *repository, struct git_listing *index)
{
    struct str nothing =
        git_query(repository, GIT_ARGUMENTS("hash-object", "-t", "tree", "--stdin"));
    struct map committed = {0};
    struct str paths;
    size_t kept = 0;

    git_ask(repository,
            GIT_ARGUMENTS("diff-index", "--cached", "--name-only", "-z", "--ita-invisible-in-index",
                          nothing.ptr, "--"),
            &paths);
    while (paths.len)
        map_add(&repository->arena, &committed, str_split(&paths, '\0'));
    for (size_t i = 0; i < index->count; i++)
        if (!is_empty_blob(index->items[i].id) || map_get(&committed, index->items[i].path))
            index->items[kept++] = index->items[i];
    index->count = kept;
}

static void mark_dirty(struct repository *repository, struct git_listing *index, struct str paths)
{
    bool may_have_intents = false;

    while (paths.len) {
        struct git_item *item = find(index, str_split(&paths, '\0'));

        if (item) {
            item->is_on_disk = false;
            may_have_intents |= is_empty_blob(item->id);
        }
    }
    if (may_have_intents)
        drop_intents(repository, index);
}

void git_index_ahead(struct repository *repository)
{
    struct git_call *calls = repository->internal.index_calls;

    if (!repository->has_work_tree || calls[LISTING_CALL].command)
        return;
    if (!repository->trusts_no_disk)
        calls[DIRTY_CALL] = git_start(repository, GIT_ARGUMENTS("diff-files", "--name-only", "-z",
                                                                "--ignore-submodules=all"));
    calls[LISTING_CALL] = git_start(repository, GIT_ARGUMENTS("ls-files", "--stage", "-v", "-z"));
}

const struct git_listing *git_index(struct repository *repository)
{
    struct git_call *calls = repository->internal.index_calls;
    struct git_listing *index = repository->internal.index;

    if (index)
        return index;
    index = repository->internal.index = ARENA_NEW(&repository->arena, struct git_listing);
    if (repository->has_work_tree) {
        git_index_ahead(repository);
        *index = parse_index(repository, git_output_of(repository, &calls[LISTING_CALL]));
        if (!repository->trusts_no_disk)
            mark_dirty(repository, index, git_output_of(repository, &calls[DIRTY_CALL]));
    }
    return index;
}

struct git_listing git_list_skipped(struct repository *repository)
{
    struct str text;
    size_t kept = 0;

    git_ask(repository, GIT_ARGUMENTS("ls-files", "--stage", "-v", "-z"), &text);
    struct git_listing listing = parse_index(repository, text);
    for (size_t i = 0; i < listing.count; i++)
        if (listing.items[i].is_skipped)
            listing.items[kept++] = listing.items[i];
    listing.count = kept;
    return listing;
}

static struct git_item noting_disk(struct git_item item)
{
    const struct git_item *staged = find(git_index(item.repository), item.path);

    item.is_staged = staged && str_eq(staged->id, item.id);
    item.is_on_disk = item.is_staged && staged->is_on_disk;
    return item;
}

/* Each record is "MODE TYPE ID\tPATH". */
struct git_listing git_list(struct repository *repository, struct str id)
{
    struct str text;

    git_index_ahead(repository);
    git_ask(
        repository,
        GIT_ARGUMENTS("ls-tree", "-r", "-z", "--full-tree", str_copy(&repository->arena, id).ptr),
        &text);
    struct git_listing listing = with_room_for(repository, count_records(text));
    while (text.len) {
        struct str record = str_split(&text, '\0');
        struct git_item item = {.repository = repository};

        item.mode = mode_from(str_split(&record, ' '));
        str_split(&record, ' ');
        item.id = str_split(&record, '\t');
        item.path = record;
        listing.items[listing.count++] = noting_disk(item);
    }
    /* A tree that was pushed need not be in order. */
    git_sort(&listing);
    return listing;
}

str_list git_list_ignored(struct repository *repository)
{
    str_list paths = {0};
    struct str text;

    git_ask(repository,
            GIT_ARGUMENTS("ls-files", "-z", "--others", "--ignored", "--exclude-standard",
                          "--directory"),
            &text);
    while (text.len) {
        struct str path = str_split(&text, '\0');

        str_take_suffix(&path, STR("/"));
        LIST_ADD(&repository->arena, &paths, path);
    }
    return paths;
}

/* ":MODE MODE ID ID STATUS", the path, and for a rename the new path. */
struct git_change git_take_change(struct repository *repository, struct str *raw)
{
    struct str fields = str_split(raw, '\0');
    struct git_change change = {.before.repository = repository};

    str_split(&fields, ':');
    change.before.mode = mode_from(str_split(&fields, ' '));
    bool is_deleted = mode_from(str_split(&fields, ' ')) == GIT_ABSENT;
    change.before.id = str_split(&fields, ' ');
    change.id = str_split(&fields, ' ');
    if (is_deleted)
        change.id = STR("");
    change.before.path = str_split(raw, '\0');
    change.path = str_starts(fields, STR("R")) ? str_split(raw, '\0') : change.before.path;
    return change;
}

static struct git_call start_diff(struct repository *repository, struct str before,
                                  struct str after, const char *renames)
{
    const char *from = str_copy(&repository->arena, before).ptr;
    const char *to = str_copy(&repository->arena, after).ptr;

    return git_start(repository, after.len
                                     ? GIT_ARGUMENTS("diff-tree", "-r", "--raw", "-z", renames,
                                                     "--ignore-submodules=none", from, to, "--")
                                     : GIT_ARGUMENTS("diff-index", "--cached", "--raw", "-z",
                                                     renames, "--ignore-submodules=none",
                                                     "--ita-invisible-in-index", from, "--"));
}

git_change_list git_changes(struct repository *repository, struct str before, struct str after)
{
    struct git_call call = start_diff(repository, before, after, "-M");
    git_change_list changes = {0};

    /* Git needs both versions to see a rename with an edit, but only their ids for one without. */
    if (!git_finish(repository, &call, STR("")) && git_is_partial(repository)) {
        call = start_diff(repository, before, after, "-M100%");
        git_finish(repository, &call, STR(""));
    }
    if (call.status)
        git_fail_call(repository, &call);
    struct str raw = call.status ? STR("") : call.output;
    while (raw.len)
        LIST_ADD(&repository->arena, &changes, git_take_change(repository, &raw));
    return changes;
}

struct git_listing git_list_before(struct repository *repository, const struct git_listing *after,
                                   const git_change_list *changes)
{
    struct git_listing before = with_room_for(repository, after->count + changes->count);
    struct git_listing restored = with_room_for(repository, changes->count);
    bool *is_changed = ARENA_ARRAY(&repository->arena, bool, after->count);

    for (size_t i = 0; i < changes->count; i++) {
        const struct git_item *today = find(after, changes->items[i].path);

        if (today)
            is_changed[today - after->items] = true;
        if (changes->items[i].before.mode != GIT_ABSENT)
            restored.items[restored.count++] = noting_disk(changes->items[i].before);
    }
    git_sort(&restored);
    for (size_t i = 0, next = 0; next <= restored.count; next++) {
        size_t end =
            next < restored.count ? git_seek(after, restored.items[next].path) : after->count;

        for (; i < end; i++)
            if (!is_changed[i])
                before.items[before.count++] = after->items[i];
        if (next < restored.count)
            before.items[before.count++] = restored.items[next];
    }
    return before;
}

/* Null unless the folder is the top of a work tree, and reached by no link. */
static struct repository *open_submodule(struct repository *parent, struct str path)
{
    struct str top = path_join(&parent->arena, parent->top, path);
    struct str real;

    for (size_t i = 0; i < parent->internal.submodules.count; i++)
        if (str_eq(parent->internal.submodules.items[i]->top, top))
            return parent->internal.submodules.items[i];
    if (!path.len || os_real_path(&parent->arena, top.ptr, &real) || !str_eq(real, top) ||
        os_kind_of(path_join(&parent->arena, top, STR(".git")).ptr) == OS_ABSENT)
        return NULL;
    struct repository *submodule = git_open(top, true);
    if (git_failure(submodule) || !submodule->has_work_tree || !str_eq(submodule->top, top)) {
        git_close(submodule);
        return NULL;
    }
    submodule->trusts_no_disk = parent->trusts_no_disk;
    LIST_ADD(&parent->arena, &parent->internal.submodules, submodule);
    return submodule;
}

/* Its paths start at the parent's top. Empty if the commit is not here. */
static const struct git_listing *list_submodule(struct repository *parent,
                                                const struct git_item *link)
{
    struct arena *arena = &parent->arena;
    void **place = map_place(arena, &parent->internal.submodule_listings,
                             str_concat(arena, link->id, link->path));

    if (*place)
        return *place;
    struct git_listing *listing = *place = ARENA_NEW(arena, struct git_listing);
    struct repository *submodule = open_submodule(parent, link->path);
    if (!submodule ||
        !git_query(submodule, GIT_ARGUMENTS("rev-parse", "--verify", "-q",
                                            str_concat(arena, link->id, STR("^{commit}")).ptr))
             .len)
        return listing;
    struct git_listing own = git_list(submodule, link->id);
    *listing = git_with_submodules(submodule, &own);
    for (size_t i = 0; i < listing->count; i++)
        listing->items[i].path = path_join(arena, link->path, listing->items[i].path);
    return listing;
}

struct git_listing git_with_submodules(struct repository *repository,
                                       const struct git_listing *listing)
{
    size_t extra = 0;

    for (size_t i = 0; repository->has_work_tree && i < listing->count; i++)
        if (listing->items[i].mode == GIT_SUBMODULE)
            extra += list_submodule(repository, &listing->items[i])->count;
    if (!extra)
        return *listing;
    struct git_listing whole = with_room_for(repository, listing->count + extra);
    for (size_t i = 0; i < listing->count; i++) {
        const struct git_item *item = &listing->items[i];
        const struct git_listing *inner =
            item->mode == GIT_SUBMODULE ? list_submodule(repository, item) : NULL;

        if (!inner || !inner->count)
            whole.items[whole.count++] = *item;
        for (size_t k = 0; inner && k < inner->count; k++)
            whole.items[whole.count++] = inner->items[k];
    }
    git_sort(&whole);
    return whole;
}
