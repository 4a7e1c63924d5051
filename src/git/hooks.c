#include "git/hooks.h"

#include "base/path.h"
#include "git/hook_aside.h"
#include "git/quoting.h"
#include "os/change.h"
#include "os/files.h"
#include "os/paths.h"
#include "os/process.h"

#define OPENING_WORDS "# assetlint: begin. 'assetlint hook uninstall' takes these lines out."
#define CLOSING_WORDS "# assetlint: end"
#define OPENING OPENING_WORDS "\n"
#define CLOSING CLOSING_WORDS "\n"
#define SHEBANG "#!/bin/sh\n"
/* Version 0.2.0 set a hook aside under a longer name in its own folder, and called it like this. */
#define CALL_RENAMED \
    "if [ -x \"$0" ASIDE_SUFFIX "\" ]; then exec \"$0" ASIDE_SUFFIX "\" \"$@\"; fi\n"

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
    bool is_plain;        /* a regular file of modest size; any other has no text */
    bool is_run_by_husky; /* through `sh`, whatever its first line and its mode */
};

static bool succeeds(const struct hook *hook, int error)
{
    return !error || git_fail(hook->repository, STR(""), "cannot change the hook '%s': %s",
                              hook->shown.ptr, os_error_text(error));
}

/* Git may check a committed hook out with CRLF, so the lines are found by their words alone. */
static bool find_our_lines(struct hook *hook, struct str text)
{
    size_t start = str_find(text, 0, STR(OPENING_WORDS));
    size_t end;

    hook->has_our_lines = start != NOT_FOUND;
    if (hook->has_our_lines) {
        end = str_find(text, start, STR(CLOSING_WORDS));
        if (end == NOT_FOUND)
            return git_fail(hook->repository,
                            STR("take assetlint's lines out by hand, and try again"),
                            "the hook '%s' has lost the line '# assetlint: end'", hook->shown.ptr);
        end = str_find_char(text, end, '\n');
        end = end == NOT_FOUND ? text.len : end + 1;
    } else {
        size_t first_feed = str_starts(text, STR("#!")) ? str_find_char(text, 0, '\n') : NOT_FOUND;

        start = end = first_feed == NOT_FOUND ? 0 : first_feed + 1;
    }
    hook->before = str_slice(text, 0, start);
    hook->after = str_skip(text, end);
    return true;
}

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
    hook->is_plain = status.kind == OS_FILE && status.size <= LONGEST_SCRIPT;
    if (hook->is_plain)
        error = os_read_start(&hook->repository->arena, OS_NO_FOLDER, hook->path.ptr,
                              LONGEST_SCRIPT, &text);
    return succeeds(hook, error) && find_our_lines(hook, text);
}

static bool is_shell_script(const struct hook *hook)
{
    struct str line = str_trim(hook->before);

    if (hook->is_run_by_husky)
        return hook->is_plain;
    if (!str_take_prefix(&line, STR("#!")) || !os_can_execute(hook->path.ptr))
        return false;
    line = str_trim(line);
    struct str program = path_name(str_split(&line, ' '));
    if (str_is(program, "env"))
        program = str_split(&line, ' ');
    return str_among(program, "sh bash dash ksh zsh");
}

/* A hook among the work tree's files may be committed, and so run on other machines. */
static bool is_shared(const struct hook *hook)
{
    return path_is_within(hook->path, hook->repository->top) &&
           !path_is_within(hook->path, hook->repository->common_folder);
}

/*
 * A graphical client may start hooks with a short PATH, and a relative entry in PATH would find a
 * committed file. So this very program is named, for as long as it is there.
 */
static struct str our_lines(const struct hook *hook)
{
    struct arena *arena = &hook->repository->arena;
    struct str program = os_program_path(arena);

    if (!program.len || is_shared(hook))
        return STR(OPENING HOOK_COMMAND " || exit\n" CLOSING);
    return str_format(arena,
                      OPENING "assetlint=%s; [ -x \"$assetlint\" ] || assetlint=assetlint\n"
                              "\"$assetlint\" " HOOK_ARGUMENTS " || exit\n" CLOSING,
                      shell_word(arena, os_native_path(arena, program)).ptr);
}

static int write_hook(const struct hook *hook, struct str before, struct str lines,
                      struct str after)
{
    struct arena *arena = &hook->repository->arena;

    return os_write_file(hook->path.ptr, str_concat(arena, str_concat(arena, before, lines), after),
                         OS_WRITE_EXECUTABLE);
}

static bool needs_setting_aside(const struct hook *hook)
{
    return hook->exists && !hook->has_our_lines && !is_shell_script(hook);
}

/* Another hook that is a link to this one would run our lines too, or lose its script. Or empty. */
static struct str find_link_to(const struct hook *hook)
{
    struct arena *arena = &hook->repository->arena;
    struct str folder = str_copy(arena, path_folder(hook->path));
    os_item_list items = {0};

    os_list(arena, OS_NO_FOLDER, folder.ptr, &items);
    for (size_t i = 0; i < items.count; i++) {
        struct str name = items.items[i].name;
        struct str target;

        if (str_is(name, hook_names[0]) || str_is(name, hook_names[1]) ||
            os_read_link(arena, OS_NO_FOLDER, path_join(arena, folder, name).ptr, &target))
            continue;
        if (str_eq(target, hook->path) ||
            str_eq(path_tidy(arena, path_join(arena, folder, target)), hook->path))
            return name;
    }
    return STR("");
}

static bool can_install(const struct hook *hook)
{
    const struct str by_hand = STR("have it run '" HOOK_COMMAND "' itself");
    struct repository *repository = hook->repository;
    struct str link = hook->exists && !hook->has_our_lines ? find_link_to(hook) : STR("");

    if (hook->has_our_lines && !hook->is_run_by_husky && !os_can_execute(hook->path.ptr))
        return git_fail(repository, STR("make it so with 'chmod +x'"),
                        "git skips the hook '%s', since it is not executable", hook->shown.ptr);
    if (link.len)
        return git_fail(repository, by_hand, "the hook '%s' also serves as '%.*s'", hook->shown.ptr,
                        STR_ARG(link));
    if (!needs_setting_aside(hook))
        return true;
    if (is_shared(hook))
        return git_fail(repository, by_hand,
                        "the hook '%s' is among the project's files, and is not a plain shell "
                        "script that can be run",
                        hook->shown.ptr);
    /* A hook that is set aside finds its neighbours through links. */
    if (os_is_windows())
        return git_fail(repository, by_hand, "the hook '%s' is not a plain shell script",
                        hook->shown.ptr);
    if (hook_is_aside(&repository->arena, hook->path))
        return git_fail(repository, STR("remove the one that you no longer need, and try again"),
                        "there is both '%s' and an earlier '%s'", hook->shown.ptr,
                        hook_aside_path(&repository->arena, hook->path).ptr);
    return true;
}

static const char *set_aside_and_install(const struct hook *hook)
{
    struct arena *arena = &hook->repository->arena;

    if (succeeds(hook, hook_set_aside(arena, hook->path)) &&
        !succeeds(hook, write_hook(hook, STR(SHEBANG), our_lines(hook),
                                   hook_aside_call(arena, hook->path))))
        hook_bring_back(arena, hook->path);
    return str_format(arena, "installed; it goes on to the hook that was there, which is now '%s'",
                      path_below(hook_aside_path(arena, hook->path), hook->repository->top).ptr)
        .ptr;
}

static bool undo_renaming(const struct hook *hook)
{
    return str_is(hook->before, SHEBANG) && str_is(hook->after, CALL_RENAMED) &&
           !os_rename(str_concat(&hook->repository->arena, hook->path, STR(ASIDE_SUFFIX)).ptr,
                      hook->path.ptr);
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
    if (needs_setting_aside(hook) ||
        (!is_shared(hook) && !hook_is_aside(arena, hook->path) && undo_renaming(hook)))
        return set_aside_and_install(hook);
    succeeds(hook, write_hook(hook, hook->before, our_lines(hook), hook->after));
    return hook->has_our_lines ? "installed already"
                               : "installed ahead of what the hook did before";
}

static const char *uninstall(const struct hook *hook)
{
    static const char is_back[] = "the hook that was there before is back";
    struct arena *arena = &hook->repository->arena;
    bool only_goes_on = str_eq(hook->after, hook_aside_call(arena, hook->path));

    if (!hook->has_our_lines)
        return "assetlint is not in it";
    if (undo_renaming(hook))
        return is_back;
    if (!str_is(hook->before, SHEBANG) || (hook->after.len && !only_goes_on)) {
        succeeds(hook, write_hook(hook, hook->before, STR(""), hook->after));
        return "assetlint's lines are taken out";
    }
    if (only_goes_on && hook_is_aside(arena, hook->path)) {
        succeeds(hook, hook_bring_back(arena, hook->path));
        return is_back;
    }
    succeeds(hook, os_remove_file(hook->path.ptr));
    return "removed";
}

/* The folder that git runs hooks from, by its real path if it exists. */
static struct str find_hooks_folder(struct repository *repository)
{
    struct arena *arena = &repository->arena;
    struct str folder = git_query(repository, GIT_ARGUMENTS("rev-parse", "--git-path", "hooks"));
    struct str real;

    if (!repository->has_work_tree)
        git_fail(repository, STR("a server needs a pre-receive hook instead: see docs/ci.md"),
                 "nothing is committed in '%s', which has no work tree",
                 os_native_path(arena, repository->top).ptr);
    folder = os_path_from(arena, folder, repository->top);
    return os_real_path(arena, folder.ptr, &real) ? path_tidy(arena, folder) : real;
}

static void read_hooks(struct repository *repository, struct str working_folder, struct str folder,
                       struct hook *hooks)
{
    struct arena *arena = &repository->arena;
    struct str husky = husky_script_folder(folder);

    for (size_t i = 0; i < COUNT_OF(hook_names); i++) {
        struct str path = path_join(arena, husky.len ? husky : folder, str_from(hook_names[i]));

        hooks[i] = (struct hook){repository, path, os_native_path(arena, path),
                                 .is_run_by_husky = husky.len};
        if (path_is_within(path, repository->top))
            hooks[i].shown = os_shown_path(arena, path, working_folder);
        if (!git_failure(repository))
            read_hook(&hooks[i]);
    }
}

static const struct hook_manager *find_manager(const struct hook *hooks)
{
    struct repository *repository = hooks->repository;
    const struct hook_manager *manager = NULL;

    if (hooks->is_run_by_husky)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(hook_names) && !manager; i++) {
        struct str script = {0};
        struct str real;

        if (!os_real_path(&repository->arena, hooks[i].path.ptr, &real))
            os_read_start(&repository->arena, OS_NO_FOLDER, real.ptr, LONGEST_SCRIPT, &script);
        manager = hook_manager_of_script(script);
    }
    /* Committed hooks, such as those of husky 5 to 8, are the team's to edit. */
    return manager || is_shared(hooks) ? manager : hook_manager_of_work_tree(repository->top);
}

static struct hook_outcome change_hooks(struct repository *repository, const struct hook *hooks,
                                        const char *(*change)(const struct hook *))
{
    struct hook_outcome outcome = {0};

    for (size_t i = 0; i < COUNT_OF(hook_names) && !git_failure(repository); i++) {
        const char *deed = change(&hooks[i]);

        if (!git_failure(repository))
            LIST_ADD(&repository->arena, &outcome.done,
                     str_format(&repository->arena, "%s: %s.", hooks[i].shown.ptr, deed));
    }
    return outcome;
}

struct hook_outcome git_install_hooks(struct repository *repository, struct str working_folder)
{
    struct hook hooks[COUNT_OF(hook_names)] = {0};

    read_hooks(repository, working_folder, find_hooks_folder(repository), hooks);
    const struct hook_manager *manager = git_failure(repository) ? NULL : find_manager(hooks);
    if (manager) {
        git_fail(repository, str_from(manager->help),
                 "nothing was installed, since %s manages the hooks here and would undo it",
                 manager->name);
        return (struct hook_outcome){.lines_to_add = manager->lines};
    }
    for (size_t i = 0; i < COUNT_OF(hook_names) && !git_failure(repository); i++)
        can_install(&hooks[i]);
    return change_hooks(repository, hooks, install);
}

struct hook_outcome git_uninstall_hooks(struct repository *repository, struct str working_folder)
{
    struct hook hooks[COUNT_OF(hook_names)] = {0};

    read_hooks(repository, working_folder, find_hooks_folder(repository), hooks);
    return change_hooks(repository, hooks, uninstall);
}
