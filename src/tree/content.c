#include "tree/content.h"

#include "base/path.h"
#include "base/unicode.h"
#include "git/lfs.h"
#include "syntax/markers.h"
#include "tree/source.h"

/* Most files fit, and so cost one read and no question about their size. */
enum {
    FIRST_READ = 64 << 10
};

enum {
    SMALLEST_POINTER = 120
};

static const char *open_entry(struct tree *tree, const struct entry *file, struct content *content)
{
    const struct entry *target = tree_follow(tree, file);

    if (!target)
        content->problem = "It is a link to nothing in the project's tree";
    else if (target->type != ENTRY_FILE)
        content->problem = "It is not a regular file";
    else
        content->problem = tree_open_file(tree, target, content);
    return content->problem;
}

const char *content_open(struct tree *tree, const struct entry *file, struct content *content)
{
    *content = (struct content){0};
    return open_entry(tree, file, content);
}

const char *content_open_start(struct tree *tree, const struct entry *file, struct content *content)
{
    *content = (struct content){.start = {tree, file}};
    return open_entry(tree, file, content);
}

size_t content_read(struct content *content, uint64_t offset, char *bytes, size_t size)
{
    size_t count = 0;

    if (content->start.dropped && offset + size > content->bytes.len) {
        content_close(content);
        content_open(content->start.tree, content->start.file, content);
    }
    if (content->has_handle) {
        int error = os_read_at(content->handle, offset, bytes, size, &count);

        if (error)
            content->problem = os_error_text(error);
    } else if (offset < content->bytes.len) {
        count = str_slice(str_skip(content->bytes, (size_t)offset), 0, size).len;
        memcpy(bytes, content->bytes.ptr + offset, count);
    }
    return count;
}

/* An object of another size than its pointer states is damaged, and is not taken. */
static bool follow_pointer(struct content *content, struct str text)
{
    struct arena scratch = {0};
    struct content stored = {0};
    struct lfs_pointer pointer;
    struct str object = lfs_object_below_store(&scratch, text);
    struct str folder = path_folder(
        path_join(&scratch, tree_location(content->start.tree), content->start.file->path));
    struct str store = object.len ? lfs_default_store(&scratch, folder) : STR("");

    stored.has_handle =
        store.len &&
        !os_open_file(OS_NO_FOLDER, path_join(&scratch, store, object).ptr, &stored.handle);
    bool is_whole = stored.has_handle && !span_is_set(find_conflict_marker(text)) &&
                    read_lfs_pointer(text, &pointer) && content_size(&stored) == pointer.size;
    content_close(is_whole ? content : &stored);
    if (is_whole)
        *content = stored;
    arena_free(&scratch);
    return is_whole;
}

size_t content_read_start(struct content *content, char *bytes, size_t size)
{
    struct str start = {bytes, content_read(content, 0, bytes, size)};

    if (content->start.tree && is_lfs_pointer(start) && follow_pointer(content, start))
        return content_read(content, 0, bytes, size);
    return start.len;
}

uint64_t content_size(struct content *content)
{
    uint64_t size = content->bytes.len + content->start.dropped;
    int error = content->has_handle ? os_file_size(content->handle, &size) : 0;

    if (error)
        content->problem = os_error_text(error);
    return size;
}

void content_close(struct content *content)
{
    if (content->has_handle)
        os_close(content->handle);
    buffer_free(&content->owned);
    content->has_handle = false;
    content->bytes = STR("");
}

size_t content_read_piece(void *content, uint64_t offset, char *bytes, size_t size)
{
    return content_read(content, offset, bytes, size);
}

struct media content_probe(struct content *content)
{
    return media_probe(content_read_piece, content);
}

static bool is_size_of_pointer(uint64_t bytes)
{
    return bytes >= SMALLEST_POINTER && bytes <= LARGEST_POINTER;
}

struct file_size content_weigh(struct tree *tree, const struct entry *file, bool may_be_pointer)
{
    const struct entry *target = tree_follow(tree, file);
    struct file_size size = {0};
    struct content content;
    bool is_known = target && target->type == ENTRY_FILE && tree_file_size(tree, target, &size);

    if (is_known && (size.is_pointer || !may_be_pointer || !is_size_of_pointer(size.bytes)))
        return size;
    size = (struct file_size){is_known ? size.bytes : 0};
    if (!content_open(tree, file, &content) && !is_known)
        size.bytes = content_size(&content);
    if (!content.problem && is_size_of_pointer(size.bytes)) {
        char bytes[LARGEST_POINTER];
        struct str text = {bytes, content_read(&content, 0, bytes, sizeof bytes)};
        struct lfs_pointer pointer;

        size.is_pointer = is_lfs_pointer(text);
        if (read_lfs_pointer(text, &pointer))
            size.bytes = pointer.size;
    }
    size.problem = content.problem;
    content_close(&content);
    return size;
}

struct loaded content_load(struct tree *tree, const struct entry *file, size_t limit,
                           struct buffer *buffer)
{
    struct content content;
    uint64_t size = 0;

    buffer->len = 0;
    if (!content_open(tree, file, &content)) {
        size = buffer->len =
            content_read(&content, 0, buffer_reserve(buffer, FIRST_READ), FIRST_READ);
        if (size == FIRST_READ)
            size = content_size(&content);
        if (size > buffer->len && size <= limit) {
            size_t rest = (size_t)size - buffer->len;

            /* The spare byte is for the NUL of buffer_finish. */
            buffer->len +=
                content_read(&content, buffer->len, buffer_reserve(buffer, rest + 1), rest);
        }
    }
    content_close(&content);
    return (struct loaded){buffer_str(buffer), content.problem, size > limit};
}

struct str content_text(struct arena *arena, struct tree *tree, const struct entry *file)
{
    struct buffer buffer = {0};
    struct loaded loaded = content_load(tree, file, LARGEST_TEXT, &buffer);

    if (loaded.problem || loaded.is_too_large)
        buffer.len = 0;
    return text_decode(arena, buffer_finish(&buffer, arena));
}
