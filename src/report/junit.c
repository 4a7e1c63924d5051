/*
 * JUnit XML, as GitLab and Jenkins read it. A finding that fails the run is a failed test, and a
 * lesser one is a skipped test. A run with neither has one test that passed.
 */
#include "base/map.h"
#include "base/unicode.h"
#include "report/ci.h"
#include "report/formats.h"
#include "rules/table.h"

/* XML has no way to write most control characters, nor the last two of the first plane. */
static void add_escaped(struct buffer *out, struct str text)
{
    while (text.len) {
        int32_t c = utf8_take(&text);

        if (c > 0 && c < 0x80 && is_one_of((char)c, "<>&\"\t\n\r"))
            buffer_format(out, "&#%d;", c);
        else
            utf8_add(out, c < ' ' || c == 0xFFFE || c == 0xFFFF ? 0xFFFD : c);
    }
}

static void add_attribute(struct buffer *out, const char *name, struct str value)
{
    buffer_format(out, " %s=\"", name);
    add_escaped(out, value);
    buffer_add_char(out, '"');
}

static bool is_failure(const struct result *result, const struct report_style *style)
{
    return result->severity >= (style->fail_on ? style->fail_on : SEVERITY_ERROR);
}

static bool is_listed(const struct result *result, const struct report_style *style)
{
    return result->severity != SEVERITY_NOTE || style->lists_notes;
}

/* Of tests with equal names GitLab keeps one. */
static struct str unique_name(struct arena *arena, struct map *names, struct str name)
{
    void **place = map_place(arena, names, name);

    if (!*place)
        *place = ARENA_NEW(arena, size_t);
    size_t number = ++*(size_t *)*place;
    return number > 1 ? str_format(arena, "%s (%zu)", name.ptr, number) : name;
}

static void write_case(struct buffer *out, struct arena *arena, struct map *names,
                       const struct result *result, const char *outcome)
{
    struct ci_place at = ci_place_of(&result->place);
    const char *rule = rule_row(result->rule)->name;
    struct str place =
        str_format(arena, "%.*s:%u:%u", STR_ARG(at.path), at.start.line, at.start.column);

    buffer_add(out, STR("<testcase"));
    add_attribute(out, "classname", str_from(rule));
    add_attribute(out, "name",
                  unique_name(arena, names, str_format(arena, "%s at %s", rule, place.ptr)));
    add_attribute(out, "file", at.path);
    buffer_format(out, " line=\"%u\"><%s", at.start.line, outcome);
    add_attribute(out, "message", result_sentence(arena, result));
    buffer_add_char(out, '>');
    add_escaped(out, str_format(arena, "%s: %s: %s", place.ptr, severity_name(result->severity),
                                ci_text(arena, result).ptr));
    buffer_format(out, "</%s></testcase>\n", outcome);
}

void write_junit(struct buffer *out, const struct report *report, const struct report_style *style)
{
    struct arena arena = {0};
    struct map names = {0};
    struct buffer cases = {0};
    size_t listed = 0;
    size_t failures = 0;

    for (size_t i = 0; i < report->results.count; i++) {
        const struct result *result = &report->results.items[i];

        if (!is_listed(result, style))
            continue;
        listed++;
        failures += is_failure(result, style);
        write_case(&cases, &arena, &names, result,
                   is_failure(result, style) ? "failure" : "skipped");
    }
    if (!listed)
        buffer_add(&cases, STR("<testcase classname=\"assetlint\" name=\"no findings\"/>\n"));
    struct str counts =
        str_format(&arena, "name=\"assetlint\" tests=\"%zu\" failures=\"%zu\" errors=\"0\"",
                   listed ? listed : 1, failures);
    buffer_format(out,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n"
                  "<testsuite %s skipped=\"%zu\">\n",
                  counts.ptr, counts.ptr, listed - failures);
    buffer_add(out, buffer_finish(&cases, &arena));
    buffer_add(out, STR("</testsuite>\n</testsuites>\n"));
    arena_free(&arena);
}
