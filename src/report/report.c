#include "report/report.h"

#include "rules/table.h"

uint64_t result_fingerprint(enum rule rule, struct str path_in_project, struct str target)
{
    struct buffer parts = {0};

    buffer_add(&parts, str_from(rule_row(rule)->name));
    buffer_add_char(&parts, '\0');
    buffer_add(&parts, path_in_project);
    buffer_add_char(&parts, '\0');
    buffer_add(&parts, target);
    uint64_t fingerprint = str_hash(buffer_str(&parts), 0);
    buffer_free(&parts);
    return fingerprint;
}

struct str result_sentence(struct arena *arena, const struct result *result)
{
    if (!result->label.len)
        return result->message;
    return str_format(arena, "%.*s (%.*s)", STR_ARG(result->message), STR_ARG(result->label));
}

static void gather(struct arena *arena, bookmark_list *bookmarks, struct tree *tree,
                   struct place *place)
{
    if (span_is_set(place->location.span))
        LIST_ADD(arena, bookmarks,
                 (struct bookmark){tree, tree_find(tree, place->path), &place->location});
}

void results_locate(struct arena *arena, result_list *results, struct tree *tree,
                    enum severity least, unsigned jobs)
{
    struct arena scratch = {0};
    bookmark_list bookmarks = {0};

    for (size_t i = 0; i < results->count; i++) {
        struct result *result = &results->items[i];

        if (result->severity < least)
            continue;
        gather(&scratch, &bookmarks, tree, &result->place);
        for (size_t k = 0; k < result->related_count; k++)
            gather(&scratch, &bookmarks, tree, &result->related[k]);
    }
    locate_all(arena, &bookmarks, jobs);
    arena_free(&scratch);
}

static int compare_statements(const struct result *x, const struct result *y)
{
    int order = str_compare(x->place.shown_path, y->place.shown_path);

    if (!order)
        order = ORDER_OF(x->place.location.span.start, y->place.location.span.start);
    if (!order)
        order = ORDER_OF(x->rule, y->rule);
    if (!order)
        order = str_compare(x->target, y->target);
    return order ? order : str_compare(x->message, y->message);
}

static int compare_results(const void *a, const void *b)
{
    const struct result *x = a;
    const struct result *y = b;
    int order = compare_statements(x, y);

    if (!order)
        order = ORDER_OF(y->severity, x->severity);
    return order ? order : ORDER_OF(x->fingerprint, y->fingerprint);
}

/* Each project words a path from its own root, so the two messages may differ. */
static bool is_found_by_both(const struct result *x, const struct result *y)
{
    return !str_eq(x->project->root, y->project->root) && x->rule == y->rule &&
           x->severity == y->severity && span_is_set(x->place.location.span) &&
           x->place.location.span.start == y->place.location.span.start &&
           str_eq(x->place.shown_path, y->place.shown_path) && str_eq(x->target, y->target);
}

void results_sort(result_list *results)
{
    struct result *items = results->items;
    size_t kept = 0;

    LIST_SORT(results, compare_results);
    for (size_t i = 0; i < results->count; i++)
        if (!kept || (compare_statements(&items[kept - 1], &items[i]) != 0 &&
                      !is_found_by_both(&items[kept - 1], &items[i])))
            items[kept++] = items[i];
    results->count = kept;
}

void report_add(struct report *report, result_list results)
{
    if (!report->results.count) {
        report->results = results;
        return;
    }
    for (size_t i = 0; i < results.count; i++)
        LIST_ADD(&report->arena, &report->results, results.items[i]);
}

size_t report_count(const struct report *report, enum severity severity)
{
    size_t count = 0;

    for (size_t i = 0; i < report->results.count; i++)
        count += report->results.items[i].severity == severity;
    return count;
}
