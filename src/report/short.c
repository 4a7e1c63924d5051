/* One line a finding, as compilers write them and editors read them. */
#include "base/unicode.h"
#include "report/formats.h"
#include "rules/table.h"

void write_short(struct buffer *out, const struct report *report, const struct report_style *style)
{
    struct arena scratch = {0};

    for (size_t i = 0; i < report->results.count; i++) {
        const struct result *result = &report->results.items[i];

        if (result->severity == SEVERITY_NOTE && !style->lists_notes)
            continue;
        write_place(out, &result->place);
        buffer_format(out, "%s: %s: ", span_is_set(result->place.location.span) ? "" : ":1:1",
                      severity_name(result->severity));
        text_add_printable(out, result_sentence(&scratch, result));
        buffer_format(out, " [%s]\n", rule_row(result->rule)->name);
    }
    write_summary(out, report, style);
    arena_free(&scratch);
}
