#include "git/marker.h"

#include "base/path.h"
#include "os/files.h"
#include "os/paths.h"

enum {
    LONGEST_GIT_FILE = 8192,
    INDEX_VERSION_AT = 7, /* the low byte, after "DIRC" */
    FIRST_VERSION_WITH_SKIP_FLAG = 3
};

struct str find_work_tree(struct arena *arena, struct str path)
{
    /* `.git` is a file in a linked work tree or a submodule. */
    while (os_kind_of(path_join(arena, path, STR(".git")).ptr) == OS_ABSENT) {
        if (os_is_top_folder(path))
            return STR("");
        path = path_folder(path);
    }
    return str_copy(arena, path);
}

static struct str git_folder_of(struct arena *arena, struct str top)
{
    struct str marker = path_join(arena, top, STR(".git"));
    struct str text;

    if (os_kind_of(marker.ptr) != OS_FILE ||
        os_read_start(arena, OS_NO_FOLDER, marker.ptr, LONGEST_GIT_FILE, &text) ||
        !str_take_prefix(&text, STR("gitdir: ")))
        return marker;
    return os_path_from(arena, str_trim(text), top);
}

struct str work_tree_common_folder(struct arena *arena, struct str top)
{
    struct str folder = git_folder_of(arena, top);
    struct str text;

    if (os_read_start(arena, OS_NO_FOLDER, path_join(arena, folder, STR("commondir")).ptr,
                      LONGEST_GIT_FILE, &text))
        return folder;
    return os_path_from(arena, str_trim(text), folder);
}

bool work_tree_belongs_to(struct str top, struct str git_folder)
{
    struct arena scratch = {0};
    struct str named;
    struct str given;
    bool is_same = !os_real_path(&scratch, git_folder_of(&scratch, top).ptr, &named) &&
                   !os_real_path(&scratch, str_copy(&scratch, git_folder).ptr, &given) &&
                   str_eq(named, given);

    arena_free(&scratch);
    return is_same;
}

/*
 * Git writes an index in version 2 only while no entry has the skip-worktree flag, but a split
 * index keeps most entries in a second file. The patterns stay when a sparse checkout is ended.
 */
enum sparseness work_tree_sparseness(struct str top)
{
    struct arena scratch = {0};
    struct str folder = git_folder_of(&scratch, top);
    struct str header = {0};

    os_read_start(&scratch, OS_NO_FOLDER, path_join(&scratch, folder, STR("index")).ptr,
                  INDEX_VERSION_AT + 1, &header);
    bool may_have_flags = str_at(header, INDEX_VERSION_AT) >= FIRST_VERSION_WITH_SKIP_FLAG;
    bool has_patterns =
        os_kind_of(path_join(&scratch, folder, STR("info/sparse-checkout")).ptr) == OS_FILE;
    arena_free(&scratch);
    if (may_have_flags && has_patterns)
        return SPARSE_YES;
    return may_have_flags || has_patterns ? SPARSE_MAYBE : SPARSE_NO;
}

uint64_t work_tree_sparse_stamp(struct str top)
{
    if (work_tree_sparseness(top) == SPARSE_NO)
        return 0;
    struct arena scratch = {0};
    struct str index = path_join(&scratch, git_folder_of(&scratch, top), STR("index"));
    struct os_status status;
    uint64_t stamp = os_status(OS_NO_FOLDER, index.ptr, &status) ? 1 : status.stamp;

    arena_free(&scratch);
    return stamp;
}
