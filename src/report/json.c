/* The format for scripts. Fields are only ever added. Each finding has a line of its own. */
#include <inttypes.h>

#include "os/threads.h"
#include "report/formats.h"
#include "report/json_values.h"
#include "rules/table.h"

enum {
    RESULTS_IN_A_PIECE = 512,
    PIECES_AT_ONCE = 16
};

struct pieces {
    const result_list *results;
    size_t first; /* the result that the first piece starts with */
    struct buffer texts[PIECES_AT_ONCE];
};

static void add_place(cJSON *object, const struct place *place)
{
    json_add_text(object, "path", place->shown_path);
    if (span_is_set(place->location.span)) {
        json_add_count(object, "line", place->location.start.line);
        json_add_count(object, "column", place->location.start.column);
    }
}

static void write_result(struct buffer *out, const struct result *result)
{
    struct arena scratch = {0};
    cJSON *object = json_new_object();

    json_add_word(object, "rule", rule_row(result->rule)->name);
    json_add_word(object, "severity", severity_name(result->severity));
    add_place(object, &result->place);
    if (span_is_set(result->place.location.span)) {
        json_add_count(object, "end_line", result->place.location.end.line);
        json_add_count(object, "end_column", result->place.location.end.column);
    }
    json_add_text(object, "message", result_sentence(&scratch, result));
    if (result->target.len)
        json_add_text(object, "target", result->target);
    json_add_text(object, "help", result->help);
    json_add_bool(object, "fixable", result->is_fixable);
    cJSON *related = json_add_array(object, "related");
    for (size_t i = 0; i < result->related_count; i++) {
        cJSON *place = json_add_object(related, NULL);

        add_place(place, &result->related[i]);
        json_add_text(place, "message", result->related[i].message);
    }
    json_add_text(object, "fingerprint", str_format(&scratch, "%016" PRIx64, result->fingerprint));
    json_finish(out, object);
    arena_free(&scratch);
}

static void write_piece(void *context, unsigned worker, size_t index)
{
    struct pieces *pieces = context;
    size_t start = pieces->first + index * RESULTS_IN_A_PIECE;
    struct buffer text = pieces->texts[index]; /* a copy, as the neighbours share a cache line */

    (void)worker;
    text.len = 0;
    for (size_t i = start; i < start + RESULTS_IN_A_PIECE && i < pieces->results->count; i++) {
        buffer_add(&text, i ? STR(",\n") : STR("\n"));
        write_result(&text, &pieces->results->items[i]);
    }
    pieces->texts[index] = text;
}

/* On all threads, since a large game has tens of thousands of notes. */
static void write_results(struct buffer *out, const result_list *results, unsigned jobs)
{
    struct pieces pieces = {results};

    while (pieces.first < results->count) {
        size_t left = (results->count - pieces.first - 1) / RESULTS_IN_A_PIECE + 1;
        size_t count = left < PIECES_AT_ONCE ? left : PIECES_AT_ONCE;

        os_parallel(jobs, count, 1, write_piece, &pieces);
        for (size_t i = 0; i < count; i++)
            buffer_add(out, buffer_str(&pieces.texts[i]));
        pieces.first += count * RESULTS_IN_A_PIECE;
    }
    for (size_t i = 0; i < PIECES_AT_ONCE; i++)
        buffer_free(&pieces.texts[i]);
}

void write_json(struct buffer *out, const struct report *report, const struct report_style *style)
{
    buffer_add(out, STR("{\"version\":1,\n\"projects\":["));
    for (size_t i = 0; i < report->projects.count; i++) {
        cJSON *project = json_new_object();

        json_add_text(project, "root", report->projects.items[i]->shown_root);
        json_add_word(project, "engine", report->projects.items[i]->engine);
        buffer_add(out, i ? STR(",\n") : STR("\n"));
        json_finish(out, project);
    }
    buffer_add(out, STR("],\n\"findings\":["));
    write_results(out, &report->results, style->jobs);
    cJSON *summary = json_new_object();
    json_add_count(summary, "files", report->files);
    json_add_count(summary, "references", report->references);
    json_add_count(summary, "errors", report_count(report, SEVERITY_ERROR));
    json_add_count(summary, "warnings", report_count(report, SEVERITY_WARNING));
    json_add_count(summary, "notes", report_count(report, SEVERITY_NOTE));
    json_add_count(summary, "baselined", report->baselined);
    buffer_add(out, STR("],\n\"summary\":"));
    json_finish(out, summary);
    buffer_add(out, STR("}\n"));
}
