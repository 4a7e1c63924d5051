#include "git/hooks.h"

#include "base/path.h"
#include "git/quoting.h"
#include "os/change.h"
#include "os/files.h"
#include "os/process.h"

#define OPENING "# assetlint: begin. 'assetlint hook uninstall' takes these lines out.\n"
#define CLOSING "# assetlint: end\n"
#define SET_ASIDE ".before-assetlint"
#define SHEBANG "#!/bin/sh\n"
#define CALL_SET_ASIDE "if [ -x \"$0" SET_ASIDE "\" ]; then exec \"$0" SET_ASIDE "\" \"$@\"; fi\n"

enum {
    LONGEST_SCRIPT = 1 << 20
};

/* A merge without conflicts runs only the second. */
static const char *const hook_names[] = {"pre-commit", "pre-merge-commit"};

struct hook {
    struct repository *repository;
    struct str path, shown;
    struct str before, after; /* the text around our lines, or else around where they would go */
    bool exists, has_our_lines;
};

static bool succeeds(const struct hook *hook, int error)
{
    return !error || git_fail(hook->repository, STR(""), "cannot change the hook '%s': %s",
                              hook->shown.ptr, os_error_text(error));
}

static bool find_our_lines(struct hook *hook, struct str text)
{
    size_t start = str_find(text, 0, STR(OPENING));
    size_t end;

    hook->has_our_lines = start != NOT_FOUND;
    if (hook->has_our_lines) {
        end = str_find(text, start, STR(CLOSING));
        if (end == NOT_FOUND)
            return git_fail(hook->repository,
                            STR("take assetlint's lines out by hand, and try again"),
                            "the hook '%s' has lost the line '# assetlint: end'", hook->shown.ptr);
        end += strlen(CLOSING);
    } else {
        size_t first_feed = str_find_char(text, 0, '\n');

        start = end = first_feed == NOT_FOUND ? 0 : first_feed + 1;
    }
    hook->before = str_slice(text, 0, start);
    hook->after = str_skip(text, end);
    return true;
}

/* Anything but a regular file of modest size has no text. */
static bool read_hook(struct hook *hook)
{
    struct os_status status;
    struct str text = {0};
    int error = 0;

    os_status(OS_NO_FOLDER, hook->path.ptr, &status);
    if (status.kind == OS_FOLDER)
        return git_fail(hook->repository, STR("move it away, and try again"),
                        "the hook '%s' is a folder", hook->shown.ptr);
    hook->exists = status.kind != OS_ABSENT;
    if (status.kind == OS_FILE && status.size <= LONGEST_SCRIPT)
        error = os_read_start(&hook->repository->arena, OS_NO_FOLDER, hook->path.ptr,
                              LONGEST_SCRIPT, &text);
    return succeeds(hook, error) && find_our_lines(hook, text);
}

static bool is_shell_script(const struct hook *hook)
{
    struct str line = str_trim(hook->before);

    if (!str_take_prefix(&line, STR("#!")) || !os_can_execute(hook->path.ptr))
        return false;
    line = str_trim(line);
    struct str program = path_name(str_split(&line, ' '));
    if (str_is(program, "env"))
        program = str_split(&line, ' ');
    return str_among(program, "sh bash dash ksh zsh");
}

/*
 * A graphical client may start hooks with a short PATH, so our own folder is added to it, unless
 * the hook is shared with other machines.
 */
static struct str our_lines(const struct hook *hook)
{
    struct arena *arena = &hook->repository->arena;
    struct str program = os_program_path(arena);
    bool is_shared = path_is_within(hook->path, hook->repository->top) &&
                     !path_is_within(hook->path, hook->repository->common_folder);

    if (!program.len || is_shared)
        return STR(OPENING HOOK_COMMAND " || exit\n" CLOSING);
    return str_format(arena, OPENING "PATH=\"$PATH\":%s " HOOK_COMMAND " || exit\n" CLOSING,
                      shell_word(arena, path_folder(program)).ptr);
}

static int write_hook(const struct hook *hook, struct str before, struct str lines,
                      struct str after)
{
    struct arena *arena = &hook->repository->arena;

    return os_write_file(hook->path.ptr, str_concat(arena, str_concat(arena, before, lines), after),
                         OS_WRITE_EXECUTABLE);
}

static struct str aside_path(const struct hook *hook)
{
    return str_concat(&hook->repository->arena, hook->path, STR(SET_ASIDE));
}

static const char *set_aside_and_install(const struct hook *hook)
{
    struct str aside = aside_path(hook);

    if (os_kind_of(aside.ptr) != OS_ABSENT) {
        git_fail(hook->repository, STR("remove the one that you no longer need, and try again"),
                 "there is both '%s' and an earlier '%s" SET_ASIDE "'", hook->shown.ptr,
                 hook->shown.ptr);
        return NULL;
    }
    if (!succeeds(hook, os_rename(hook->path.ptr, aside.ptr)))
        return NULL;
    if (!succeeds(hook, write_hook(hook, STR(SHEBANG), our_lines(hook), STR(CALL_SET_ASIDE))))
        os_rename(aside.ptr, hook->path.ptr);
    return "installed; it goes on to the hook that was there, whose name now ends in " SET_ASIDE;
}

/* This and `uninstall` say what they did, which means nothing after a failure. */
static const char *install(const struct hook *hook)
{
    struct arena *arena = &hook->repository->arena;

    if (!hook->exists) {
        if (succeeds(hook, os_make_folders(str_copy(arena, path_folder(hook->path)).ptr)))
            succeeds(hook, write_hook(hook, STR(SHEBANG), our_lines(hook), STR("")));
        return "installed";
    }
    if (hook->has_our_lines && !os_can_execute(hook->path.ptr)) {
        git_fail(hook->repository, STR("make it so with 'chmod +x'"),
                 "git skips the hook '%s', since it is not executable", hook->shown.ptr);
        return NULL;
    }
    if (!hook->has_our_lines && !is_shell_script(hook))
        return set_aside_and_install(hook);
    succeeds(hook, write_hook(hook, hook->before, our_lines(hook), hook->after));
    return hook->has_our_lines ? "installed already"
                               : "installed ahead of what the hook did before";
}

static const char *uninstall(const struct hook *hook)
{
    bool is_all_ours =
        str_is(hook->before, SHEBANG) && (!hook->after.len || str_is(hook->after, CALL_SET_ASIDE));

    if (!hook->has_our_lines)
        return "assetlint is not in it";
    if (!is_all_ours) {
        succeeds(hook, write_hook(hook, hook->before, STR(""), hook->after));
        return "assetlint's lines are taken out";
    }
    if (hook->after.len && !os_rename(aside_path(hook).ptr, hook->path.ptr))
        return "the hook that was there before is back";
    succeeds(hook, os_remove_file(hook->path.ptr));
    return "removed";
}

static bool change_hooks(struct repository *repository, struct str working_folder, str_list *done,
                         const char *(*change)(const struct hook *))
{
    struct arena *arena = &repository->arena;
    struct str folder = git_query(repository, GIT_ARGUMENTS("rev-parse", "--git-path", "hooks"));

    if (!repository->has_work_tree)
        git_fail(repository, STR("a server needs a pre-receive hook instead: see docs/ci.md"),
                 "nothing is committed in '%s', which has no work tree", repository->top.ptr);
    if (!str_starts(folder, STR("/")))
        folder = path_join(arena, repository->top, folder);
    for (size_t i = 0; i < COUNT_OF(hook_names) && !git_failure(repository); i++) {
        struct hook hook = {repository,
                            path_tidy(arena, path_join(arena, folder, str_from(hook_names[i])))};

        hook.shown = path_is_within(hook.path, repository->top)
                         ? path_relative(arena, hook.path, working_folder)
                         : hook.path;
        const char *outcome = read_hook(&hook) ? change(&hook) : NULL;
        if (!git_failure(repository))
            LIST_ADD(arena, done, str_format(arena, "%s: %s.", hook.shown.ptr, outcome));
    }
    return !git_failure(repository);
}

bool git_install_hooks(struct repository *repository, struct str working_folder, str_list *done)
{
    return change_hooks(repository, working_folder, done, install);
}

bool git_uninstall_hooks(struct repository *repository, struct str working_folder, str_list *done)
{
    return change_hooks(repository, working_folder, done, uninstall);
}
