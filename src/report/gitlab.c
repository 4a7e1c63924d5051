/* GitLab's Code Quality report. */
#include "report/ci.h"
#include "report/formats.h"
#include "report/json_values.h"
#include "rules/table.h"

static void write_result(struct buffer *out, const struct result *result, struct str fingerprint)
{
    static const char *const severities[] = {
        [SEVERITY_NOTE] = "info", [SEVERITY_WARNING] = "minor", [SEVERITY_ERROR] = "major"};
    struct arena scratch = {0};
    struct ci_place at = ci_place_of(&result->place);
    cJSON *object = json_new_object();

    json_add_text(object, "description", ci_text(&scratch, result));
    json_add_word(object, "check_name", rule_row(result->rule)->name);
    json_add_text(object, "fingerprint", fingerprint);
    json_add_word(object, "severity", severities[result->severity]);
    cJSON *location = json_add_object(object, "location");
    json_add_text(location, "path", at.path);
    json_add_count(json_add_object(location, "lines"), "begin", at.start.line);
    json_finish(out, object);
    arena_free(&scratch);
}

void write_gitlab(struct buffer *out, const struct report *report, const struct report_style *style)
{
    struct arena scratch = {0};
    const struct str *fingerprints = ci_fingerprints(&scratch, report);

    (void)style;
    buffer_add_char(out, '[');
    for (size_t i = 0; i < report->results.count; i++) {
        buffer_add(out, i ? STR(",\n") : STR("\n"));
        write_result(out, &report->results.items[i], fingerprints[i]);
    }
    buffer_add(out, STR("]\n"));
    arena_free(&scratch);
}
