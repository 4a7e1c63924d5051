#include "git/history.h"

struct str git_log(struct repository *repository, struct str tip, enum git_log which)
{
    static const char *const selections[][3] = {
        [GIT_LOG_DELETIONS] = {"--no-merges", "--date-order", "--diff-filter=D"},
        [GIT_LOG_DELETIONS_AND_EDITS] = {"--no-merges", "--date-order", "--diff-filter=DM"},
        [GIT_LOG_ADDITIONS_AND_EDITS] = {"--root", "--topo-order", "--diff-filter=AM"},
        [GIT_LOG_CHANGES] = {"--root", "--date-order", "--diff-filter=ADM"},
        [GIT_LOG_MERGES] = {"--merges", "-m", "--diff-filter=D"},
    };
    const char *const *selection = selections[which];
    struct str log;

    git_ask(repository,
            GIT_ARGUMENTS("log", "--raw", "-z", "--no-abbrev", "--no-renames", "--no-color",
                          "--no-show-signature", "--encoding=UTF-8", "--date=short",
                          "--format=%H%x00%P%x00%an%x00%ad%x00%s", selection[0], selection[1],
                          selection[2], str_copy(&repository->arena, tip).ptr, "--"),
            &log);
    return log;
}

struct git_commit git_take_commit(struct repository *repository, struct arena *arena,
                                  struct str *log)
{
    struct git_commit commit = {0};

    commit.id = str_split(log, '\0');
    commit.parents = str_split(log, '\0');
    commit.author = str_split(log, '\0');
    commit.date = str_split(log, '\0');
    commit.subject = str_split(log, '\0');
    str_take_prefix(log, STR("\n"));
    while (str_starts(*log, STR(":")))
        LIST_ADD(arena, &commit.changes, git_take_change(repository, log));
    return commit;
}

/* Each path is sent, and so comes back, behind "./", lest a leading colon be taken for magic. */
static struct str ask_about_paths(struct repository *repository, const char *const *arguments,
                                  const str_list *paths)
{
    struct buffer input = {0};

    for (size_t i = 0; i < paths->count; i++) {
        buffer_format(&input, "./%.*s", STR_ARG(paths->items[i]));
        buffer_add_char(&input, '\0');
    }
    struct git_call call = git_start(repository, arguments);
    if (!git_finish(repository, &call, buffer_finish(&input, &repository->arena)) &&
        call.status != 1)
        git_fail_call(repository, &call);
    return call.output;
}

struct map git_ignore_rules(struct repository *repository, const str_list *paths)
{
    struct arena *arena = &repository->arena;
    struct str text = ask_about_paths(
        repository, GIT_ARGUMENTS("check-ignore", "--no-index", "-v", "-z", "--stdin"), paths);
    struct map rules = {0};

    while (text.len) {
        struct git_ignore_rule *rule = ARENA_NEW(arena, struct git_ignore_rule);

        rule->file = str_split(&text, '\0');
        rule->line = str_split(&text, '\0');
        rule->pattern = str_split(&text, '\0');
        struct str path = str_split(&text, '\0');
        str_take_prefix(&path, STR("./"));
        if (!str_starts(rule->pattern, STR("!")))
            *map_place(arena, &rules, path) = rule;
    }
    return rules;
}

/* `values` are words, with a space between them. */
static struct map paths_with_attribute(struct repository *repository, const str_list *paths,
                                       const char *attribute, const char *values)
{
    struct str text =
        ask_about_paths(repository, GIT_ARGUMENTS("check-attr", "-z", "--stdin", attribute), paths);
    struct map found = {0};

    while (text.len) {
        struct str path = str_split(&text, '\0');

        str_take_prefix(&path, STR("./"));
        str_split(&text, '\0');
        if (str_among(str_split(&text, '\0'), values))
            map_add(&repository->arena, &found, path);
    }
    return found;
}

struct map git_lockable_paths(struct repository *repository, const str_list *paths)
{
    return paths_with_attribute(repository, paths, "lockable", "set true");
}

struct map git_lfs_paths(struct repository *repository, const str_list *paths)
{
    return paths_with_attribute(repository, paths, "filter", "lfs");
}
