#include "report/formats.h"

report_writer *format_named(struct str name)
{
    static const struct {
        const char *name;
        report_writer *write;
    } formats[] = {
        {"text", write_text},   {"short", write_short},   {"json", write_json},
        {"sarif", write_sarif}, {"github", write_github}, {"gitlab", write_gitlab},
        {"junit", write_junit},
    };

    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (str_is(name, formats[i].name))
            return formats[i].write;
    return NULL;
}
