#include "git/blobs.h"

#include "base/path.h"
#include "git/filters.h"
#include "git/lfs.h"
#include "os/paths.h"
#include "os/process.h"
#include "os/threads.h"

enum {
    PIECE_TO_DROP = 1 << 20
};

struct blob_reader {
    struct repository *repository;
    struct os_lock *lock; /* guards all of this, and the repository's arena while threads run */
    struct git_call call, size_call;
    bool is_surveyed, is_partial;
    struct map fetched;    /* the objects that a partial clone has */
    struct str lfs_folder; /* empty until it is needed */
};

struct blob_reader *blob_reader_new(struct repository *repository)
{
    struct blob_reader *reader = ARENA_NEW(&repository->arena, struct blob_reader);

    reader->repository = repository;
    reader->lock = os_lock_new();
    return reader;
}

void blob_reader_free(struct blob_reader *reader)
{
    git_finish(reader->repository, &reader->call, STR(""));
    git_finish(reader->repository, &reader->size_call, STR(""));
    os_lock_free(reader->lock);
}

/* Git dies when asked for what a partial clone lacks. After one such death we know better. */
static void survey(struct blob_reader *reader)
{
    struct repository *repository = reader->repository;
    struct str ids = {0};

    reader->is_surveyed = true;
    reader->is_partial = git_is_partial(repository);
    if (reader->is_partial)
        git_ask(repository,
                GIT_ARGUMENTS("cat-file", "--batch-all-objects", "--unordered",
                              "--batch-check=%(objectname)"),
                &ids);
    while (ids.len)
        map_add(&repository->arena, &reader->fetched, str_split(&ids, '\n'));
}

static bool is_left_on_server(const struct blob_reader *reader, struct str id)
{
    return reader->is_partial && !map_get(&reader->fetched, id);
}

/* Asks for one object. The answer starts with a line: "ID blob SIZE", or "ID missing". */
static bool read_header(struct os_child *child, struct str id, struct buffer *buffer,
                        size_t *header_end, int64_t *size)
{
    os_child_talk(child, id, buffer, 0);
    for (struct str input = STR("\n");
         (*header_end = str_find_char(buffer_str(buffer), 0, '\n')) == NOT_FOUND; input.len = 0)
        if (!os_child_talk(child, input, buffer, buffer->len + 1))
            return false;
    struct str header = str_slice(buffer_str(buffer), 0, *header_end);
    return str_take_prefix(&header, id) && str_take_prefix(&header, STR(" blob ")) &&
           str_to_int(header, size) && *size >= 0;
}

/*
 * The bytes and a newline follow the header. Git cannot skip any, so the rest is read and dropped.
 */
static bool fetch(struct os_child *child, struct str id, struct buffer *buffer, struct str *bytes,
                  struct blob_limit *limit)
{
    size_t header_end;
    int64_t size;

    if (!read_header(child, id, buffer, &header_end, &size))
        return false;
    size_t dropped = limit && (size_t)size > limit->most ? (size_t)size - limit->most : 0;
    size_t end = header_end + 1 + (size_t)size - dropped;
    for (size_t left = dropped + 1; left; buffer->len = end) {
        if (!os_child_talk(child, STR(""), buffer,
                           end + (left < PIECE_TO_DROP ? left : PIECE_TO_DROP)))
            return false;
        left -= buffer->len - end < left ? buffer->len - end : left;
    }
    if (limit)
        limit->dropped = dropped;
    *bytes = str_slice(buffer_str(buffer), header_end + 1, end);
    return true;
}

static enum blob_state read_locked(struct blob_reader *reader, struct str id, struct buffer *buffer,
                                   struct str *bytes, struct blob_limit *limit)
{
    struct repository *repository = reader->repository;

    if (is_left_on_server(reader, id))
        return BLOB_NOT_FETCHED;
    if (!reader->call.child)
        reader->call = git_start(repository, GIT_ARGUMENTS("cat-file", "--batch"));
    if (!reader->call.child)
        return BLOB_FAILED;
    if (fetch(reader->call.child, id, buffer, bytes, limit))
        return BLOB_READ;

    bool has_survived = git_finish(repository, &reader->call, STR(""));
    if (!reader->is_surveyed)
        survey(reader);
    if (is_left_on_server(reader, id))
        return BLOB_NOT_FETCHED;
    if (has_survived)
        git_fail(repository, STR("'git fsck' shows the damage; a fresh clone mends it"),
                 "git cannot give the object %.*s", STR_ARG(id));
    else
        git_fail_call(repository, &reader->call);
    return BLOB_FAILED;
}

static enum blob_state read_blob(struct repository *repository, struct str id, bool is_needed,
                                 struct buffer *buffer, struct str *bytes, struct blob_limit *limit)
{
    struct blob_reader *reader = repository->internal.blobs;

    buffer->len = 0;
    *bytes = STR("");
    os_lock(reader->lock);
    enum blob_state state = read_locked(reader, id, buffer, bytes, limit);
    if (state == BLOB_NOT_FETCHED && is_needed)
        git_fail(repository, STR(FETCH_CHANGED_BLOBS),
                 "this partial clone lacks the object %.*s of the base", STR_ARG(id));
    os_unlock(reader->lock);
    return state;
}

enum blob_state git_read_blob(struct repository *repository, struct str id, bool is_needed,
                              struct buffer *buffer, struct str *bytes)
{
    return read_blob(repository, id, is_needed, buffer, bytes, NULL);
}

bool git_large_blob_size(struct repository *repository, struct str id, uint64_t *bytes)
{
    struct blob_reader *reader = repository->internal.blobs;
    struct buffer buffer = {0};
    size_t header_end;
    int64_t size = 0;

    os_lock(reader->lock);
    if (!is_left_on_server(reader, id)) {
        if (!reader->size_call.child)
            reader->size_call = git_start(repository, GIT_ARGUMENTS("cat-file", "--batch-check"));
        if (reader->size_call.child &&
            !read_header(reader->size_call.child, id, &buffer, &header_end, &size))
            git_finish(repository, &reader->size_call, STR(""));
    }
    os_unlock(reader->lock);
    buffer_free(&buffer);
    *bytes = (uint64_t)size;
    return size > LARGEST_POINTER;
}

enum blob_state git_read_file(struct repository *repository, struct str id, struct str path,
                              bool is_needed, struct buffer *buffer, struct str *bytes,
                              struct blob_limit *limit)
{
    /* A filter needs the whole blob. */
    enum blob_state state = read_blob(repository, id, is_needed, buffer, bytes,
                                      git_has_filters(repository) ? NULL : limit);

    os_lock(repository->internal.blobs->lock);
    if (state == BLOB_READ && git_is_filtered(repository, path)) {
        if (git_may_run_filters(repository))
            git_run_filter(repository, id, path, buffer, bytes);
        else
            state = BLOB_FILTERED;
    }
    os_unlock(repository->internal.blobs->lock);
    return state;
}

static struct str lfs_folder(struct blob_reader *reader)
{
    struct repository *repository = reader->repository;

    os_lock(reader->lock);
    if (!reader->lfs_folder.len) {
        struct str folder =
            git_query(repository, GIT_ARGUMENTS("config", "--type=path", "--default=lfs", "--get",
                                                "lfs.storage"));

        reader->lfs_folder = os_path_from(&repository->arena, folder, repository->common_folder);
    }
    os_unlock(reader->lock);
    return reader->lfs_folder;
}

struct str git_lfs_object(struct arena *arena, struct repository *repository, struct str bytes)
{
    struct str object = lfs_object_below_store(arena, bytes);

    return object.len ? path_join(arena, lfs_folder(repository->internal.blobs), object) : object;
}
