/* GitHub Actions' workflow commands, which become annotations. */
#include "base/unicode.h"
#include "report/ci.h"
#include "report/formats.h"
#include "rules/table.h"

/* `special` are the characters that would end the part of the command that `text` stands in. */
static void add_escaped(struct buffer *out, struct str text, const char *special)
{
    size_t start = 0;

    for (size_t i = 0; i < text.len; i++) {
        if (is_one_of(text.ptr[i], special)) {
            text_add_printable(out, str_slice(text, start, i));
            buffer_format(out, "%%%02X", (unsigned char)text.ptr[i]);
            start = i + 1;
        }
    }
    text_add_printable(out, str_skip(text, start));
}

static void write_command(struct buffer *out, const struct result *result)
{
    struct arena scratch = {0};
    struct ci_place at = ci_place_of(&result->place);

    buffer_format(out, "::%s file=",
                  result->severity == SEVERITY_NOTE ? "notice" : severity_name(result->severity));
    add_escaped(out, at.path, "%\r\n:,");
    buffer_format(out, ",line=%u,endLine=%u", at.start.line, at.end.line);
    if (span_is_set(result->place.location.span) && at.start.line == at.end.line)
        buffer_format(out, ",col=%u,endColumn=%u", at.start.column, at.end.column);
    buffer_format(out, ",title=%s::", rule_row(result->rule)->name);
    /* The log shows the message alone. */
    add_escaped(out,
                str_format(&scratch, "%.*s:%u:%u: %s", STR_ARG(at.path), at.start.line,
                           at.start.column, ci_text(&scratch, result).ptr),
                "%\r\n");
    buffer_add_char(out, '\n');
    arena_free(&scratch);
}

/* The gravest come first, since a job keeps only so many annotations. */
void write_github(struct buffer *out, const struct report *report, const struct report_style *style)
{
    (void)style;
    for (enum severity severity = SEVERITY_ERROR; severity >= SEVERITY_NOTE; severity--)
        for (size_t i = 0; i < report->results.count; i++)
            if (report->results.items[i].severity == severity)
                write_command(out, &report->results.items[i]);
}
