/*
 * Finds the fields whose values nearly always name files. Values with different prefixes, such as
 * "mod:" and "base:", are judged apart, and a field that fails is tried again folder by folder.
 */
#include "base/path.h"
#include "learn/evidence.h"
#include "learn/spell.h"

enum {
    /* A wildcard is for a mapping whose keys are data. With few it is more likely a record. */
    FEWEST_KEYS = 4,
    MOST_PREFIXES = 16
};

#define ANY_PREFIX "^([\\w.-]+:|[#@$])"

struct inquiry {
    struct study *study;
    struct finder finder;
    struct arena scratch;
    LIST(struct insight *) proposals;

    const struct candidate *candidate;
    struct str prefix;
    bool has_other_prefixes;
};

/* What ANY_PREFIX matches, with the slashes of "res://". */
static struct str prefix_of(struct str value)
{
    size_t length = 0;

    if (is_one_of(str_at(value, 0), "#@$"))
        return str_slice(value, 0, 1);
    while (is_word_byte(str_at(value, length)) || is_one_of(str_at(value, length), ".-"))
        length++;
    if (!length || str_at(value, length) != ':')
        return STR("");
    return str_slice(value, 0, length + (str_starts(str_skip(value, length), STR("://")) ? 3 : 1));
}

static struct str first_folder(struct str name)
{
    size_t slash = str_find_char(name, 1, '/');

    return slash == NOT_FOUND || name.ptr[0] == '.' ? STR("") : str_slice(name, 0, slash + 1);
}

static bool has_folder_named(const struct study *study, struct str name)
{
    for (size_t i = 0; i < study->folders.count; i++)
        if (str_eq_nocase(study->folders.items[i]->entry->name, name))
            return true;
    return false;
}

/* A folder that several misses name, and that the game lacks, holds the engine's own assets. */
static struct str built_in_folder(struct inquiry *q, const trial_list *trials)
{
    struct map misses = {0};

    for (size_t i = 0; i < trials->count; i++) {
        struct str folder = first_folder(trials->items[i]->name);

        if (trials->items[i]->target || !folder.len || map_add(&q->scratch, &misses, folder))
            continue;
        struct str name = path_name(str_slice(folder, 0, folder.len - 1));
        return has_folder_named(q->study, name) || !is_plain_text(folder) ? STR("") : folder;
    }
    return STR("");
}

static void word_patterns(struct inquiry *q, struct str built_in, struct insight *insight)
{
    struct arena *arena = q->study->arena;
    struct str prefix = regex_literal(arena, q->prefix);
    struct str folder = regex_literal(arena, built_in);
    bool skips_prefixes = !prefix.len && q->has_other_prefixes;

    if (prefix.len && q->candidate->family->format == FORMAT_TEXT)
        insight->regex = pattern_with_prefix(arena, q->candidate->selector, prefix);
    else if (prefix.len)
        insight->regex = str_format(arena, "^%.*s(.+)", STR_ARG(prefix));
    insight->skip =
        str_format(arena, "%s%s%s%.*s", skips_prefixes ? ANY_PREFIX : "",
                   skips_prefixes && folder.len ? "|" : "", folder.len ? "^" : "", STR_ARG(folder));
}

static bool propose(struct inquiry *q, const trial_list *trials, struct str glob,
                    enum extent extent)
{
    struct arena *arena = q->study->arena;
    struct insight insight = {.candidate = q->candidate, .order = q->proposals.count};
    str_list templates = cover_with_templates(&q->scratch, trials, q->candidate->name);
    struct str built_in = templates.count ? built_in_folder(q, trials) : STR("");

    if (!weigh_evidence(q->study, &q->scratch,
                        &(struct hypothesis){trials, templates.count, built_in, extent}, &insight))
        return false;
    insight.glob = str_copy(arena, glob);
    word_patterns(q, built_in, &insight);
    for (size_t i = 0; i < templates.count; i++)
        LIST_ADD(arena, &insight.templates, str_copy(arena, templates.items[i]));
    for (size_t i = 0; i < trials->count; i++) {
        if (trials->items[i]->target) {
            LIST_ADD(arena, &insight.explained, trials->items[i]->occurrence);
            LIST_ADD(arena, &insight.targets, trials->items[i]->target);
        }
    }
    LIST_ADD(arena, &q->proposals, arena_copy(arena, &insight, 1, sizeof insight));
    return true;
}

static struct str path_of(const struct trial *trial)
{
    return trial->occurrence->file->path;
}

/* `scope` is the file or folder that holds the trials; it is empty at the first attempt. */
static void inquire(struct inquiry *q, const trial_list *trials, struct str scope)
{
    struct str shared = path_of(trials->items[0]);

    for (size_t i = 0; i < trials->count; i++)
        shared = folder_around(shared, path_of(trials->items[i]));
    bool is_one_file = str_eq(shared, path_of(trials->items[0]));
    struct str folder = is_one_file ? path_folder(shared) : shared;
    struct str glob = glob_below(&q->scratch, top_folder(folder), q->candidate->family->extension);
    enum extent extent = ALL_FILES;

    if (is_one_file && str_eq(scope, shared)) {
        extent = ONE_FILE;
        glob = glob_exactly(&q->scratch, scope);
    } else if (scope.len) {
        extent = ONE_FOLDER;
        glob = glob_below(&q->scratch, scope, q->candidate->family->extension);
    }
    if (propose(q, trials, glob, extent) || is_one_file)
        return;
    for (size_t start = 0, end = 0; start < trials->count; start = end) {
        struct str path = path_of(trials->items[start]);
        struct str part = str_slice(path, 0, str_find_char(path, shared.len + 1, '/'));

        while (end < trials->count && path_is_within(path_of(trials->items[end]), part))
            end++;
        inquire(q, &(trial_list){trials->items + start, end - start}, part);
    }
}

static void try_prefix(struct inquiry *q)
{
    const occurrence_list *values = &q->candidate->values;
    trial_list trials = {0};

    q->has_other_prefixes = false;
    for (size_t i = 0; i < values->count; i++) {
        struct occurrence *value = values->items[i];

        if (!str_eq(prefix_of(value->text), q->prefix)) {
            q->has_other_prefixes = true;
            continue;
        }
        struct trial *trial = ARENA_NEW(&q->scratch, struct trial);
        *trial = (struct trial){value, str_skip(value->text, q->prefix.len)};
        trial->leads = finder_leads(&q->finder, &q->scratch, value->file, trial->name);
        LIST_ADD(&q->scratch, &trials, trial);
    }
    if (trials.count)
        inquire(q, &trials, STR(""));
    arena_reset(&q->scratch);
}

static void consider(struct inquiry *q, const struct candidate *candidate)
{
    struct map tried = {0};

    if (candidate->keys.index.count && candidate->keys.index.count < FEWEST_KEYS)
        return;
    q->candidate = candidate;
    for (size_t i = 0; i < candidate->values.count && tried.index.count < MOST_PREFIXES; i++) {
        struct str value = candidate->values.items[i]->text;

        q->prefix = prefix_of(value);
        if (finder_knows(&q->finder, str_skip(value, q->prefix.len)) &&
            map_add(q->study->arena, &tried, q->prefix))
            try_prefix(q);
    }
}

static int compare_merit(const void *a, const void *b)
{
    const struct insight *x = *(const struct insight *const *)a;
    const struct insight *y = *(const struct insight *const *)b;
    int order = ORDER_OF(x->doubt != NULL, y->doubt != NULL);

    if (!order)
        order = ORDER_OF(y->hits, x->hits);
    if (!order)
        order = ORDER_OF(x->total, y->total);
    if (!order)
        order = ORDER_OF(x->candidate->narrowness, y->candidate->narrowness);
    return order ? order : ORDER_OF(x->order, y->order);
}

void study_find_paths(struct study *study)
{
    struct inquiry q = {.study = study, .finder.study = study};

    finder_fill(&q.finder);
    for (size_t i = 0; i < study->candidates.count; i++)
        consider(&q, study->candidates.items[i]);
    LIST_SORT(&q.proposals, compare_merit);
    for (size_t i = 0; i < q.proposals.count; i++)
        study_accept(study, q.proposals.items[i]);
    arena_free(&q.scratch);
}
