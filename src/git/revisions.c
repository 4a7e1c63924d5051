#include "git/revisions.h"

#include "base/path.h"
#include "git/quoting.h"
#include "os/files.h"
#include "os/process.h"

enum {
    LONGEST_MERGE_HEAD = 4096
};

#define DEEPEN \
    "fetch the history with 'git fetch --unshallow', or 'fetch-depth: 0' in GitHub Actions"

static struct str look_up(struct repository *repository, struct str name, const char *suffix)
{
    return git_query(repository,
                     GIT_ARGUMENTS("rev-parse", "--verify", "-q", "--end-of-options",
                                   str_concat(&repository->arena, name, str_from(suffix)).ptr));
}

static bool is_id(struct str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (hex_value(text.ptr[i]) < 0)
            return false;
    return text.len > 0;
}

static struct str how_to_fetch(struct repository *repository, struct str name)
{
    struct arena *arena = &repository->arena;
    struct str branch = name;
    size_t dots = str_find(name, 0, STR(".."));

    if (dots != NOT_FOUND && dots)
        return str_format(arena, "give one revision and not a range, such as '%.*s'",
                          STR_ARG(str_slice(name, 0, dots)));
    if (str_take_prefix(&branch, STR("origin/")) && !str_contains(branch, STR("~")) &&
        !str_contains(branch, STR("^"))) {
        struct str refspec =
            str_format(arena, "%.*s:refs/remotes/%.*s", STR_ARG(branch), STR_ARG(name));

        return str_format(arena, "if the server has that branch, run: git fetch %sorigin %s",
                          repository->is_shallow ? "--unshallow " : "",
                          command_word(arena, refspec).ptr);
    }
    return repository->is_shallow
               ? STR("this clone is shallow: " DEEPEN)
               : STR("check the spelling, or run 'git fetch' if it is on the server");
}

/* In two steps, since a suffix would become part of a name such as "HEAD:game". */
struct revision git_resolve(struct repository *repository, struct str name)
{
    struct str id = look_up(repository, name, "");
    struct revision revision = {0};

    if (is_id(id)) {
        revision.id = look_up(repository, id, "^{commit}");
        revision.is_commit = revision.id.len;
        if (!revision.is_commit)
            revision.id = look_up(repository, id, "^{tree}");
    }
    if (!revision.id.len)
        git_fail(repository, how_to_fetch(repository, name), "git knows no commit or tree '%.*s'",
                 STR_ARG(name));
    return revision;
}

struct revision git_head(struct repository *repository)
{
    return (struct revision){look_up(repository, STR("HEAD"), ""), true};
}

static void add_once(struct repository *repository, str_list *ids, struct str id)
{
    for (size_t i = 0; i < ids->count; i++)
        if (str_eq(ids->items[i], id))
            return;
    if (is_id(id))
        LIST_ADD(&repository->arena, ids, str_copy(&repository->arena, id));
}

/* Git runs the pre-merge-commit hook before it writes MERGE_HEAD, but has set GITHEAD_<id>. */
static void add_announced_heads(struct repository *repository, str_list *parents)
{
    str_list variables = os_variables(&repository->arena);

    for (size_t i = 0; i < variables.count && !repository->is_foreign; i++)
        if (str_take_prefix(&variables.items[i], STR("GITHEAD_")))
            add_once(repository, parents, str_split(&variables.items[i], '='));
}

/* The file is read, since `rev-parse` would give only the first head of an octopus. */
static void add_merge_heads(struct repository *repository, str_list *parents)
{
    struct arena *arena = &repository->arena;
    struct str path = path_join(arena, repository->git_folder, STR("MERGE_HEAD"));
    struct str text;

    os_read_start(arena, OS_NO_FOLDER, path.ptr, LONGEST_MERGE_HEAD, &text);
    while (text.len)
        add_once(repository, parents, str_trim(str_split(&text, '\n')));
}

static str_list next_parents(struct repository *repository)
{
    str_list parents = {0};

    add_once(repository, &parents, git_head(repository).id);
    add_merge_heads(repository, &parents);
    add_announced_heads(repository, &parents);
    return parents;
}

/* Of `since` and a merge of `tips`. */
static struct str merge_base(struct repository *repository, struct str name, struct str since,
                             const str_list *tips)
{
    const char **arguments = ARENA_ARRAY(&repository->arena, const char *, tips->count + 3);

    arguments[0] = "merge-base";
    arguments[1] = since.ptr;
    for (size_t i = 0; i < tips->count; i++)
        arguments[i + 2] = tips->items[i].ptr;
    struct str base = git_query(repository, arguments);
    if (!base.len && repository->is_shallow)
        git_fail(repository, STR(DEEPEN), "this shallow clone lacks the merge base with '%.*s'",
                 STR_ARG(name));
    else if (!base.len)
        git_fail(repository,
                 str_format(&repository->arena, "to compare with it as it is, write '%.*s^{tree}'",
                            STR_ARG(name)),
                 "what is checked has no history in common with '%.*s'", STR_ARG(name));
    return base;
}

void git_add_bases(struct repository *repository, struct str name, const struct revision *checked,
                   str_list *bases)
{
    bool is_head = str_among(name, "HEAD @");
    str_list tips = checked ? (str_list){0} : next_parents(repository);

    if (checked && checked->is_commit)
        add_once(repository, &tips, checked->id);
    if (!checked && is_head) {
        for (size_t i = 0; i < tips.count; i++)
            add_once(repository, bases, tips.items[i]);
        return;
    }
    if (is_head && !git_head(repository).id.len)
        return;
    struct revision since = git_resolve(repository, name);
    add_once(repository, bases,
             since.is_commit && tips.count ? merge_base(repository, name, since.id, &tips)
                                           : since.id);
}

str_list git_other_parents(struct repository *repository, struct str merge, struct str base)
{
    struct str parents =
        git_query(repository,
                  GIT_ARGUMENTS("rev-parse", str_concat(&repository->arena, merge, STR("^@")).ptr));
    str_list others = {0};

    if (!str_contains(parents, base))
        return others;
    while (parents.len) {
        struct str parent = str_split(&parents, '\n');

        if (!str_eq(parent, base))
            add_once(repository, &others, parent);
    }
    return others;
}
