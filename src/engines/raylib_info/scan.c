/* As much of sscanf as the loader's formats need. A project's own format is never given to libc. */
#include <stdlib.h>

#include "engines/raylib_info/raylib_info.h"

size_t raylib_field_count(const char *format)
{
    size_t count = 0;

    for (; *format; format++)
        count += *format == '%';
    return count;
}

/* Returns where the field ends, which is `at` if there is none. */
static const char *scan_field(const char *at, char conversion, double *number)
{
    char *end;

    if (conversion == 'c')
        return *at ? at + 1 : at;
    if (is_one_of(conversion, "diu"))
        *number = (double)strtol(at, &end, 10);
    else
        *number = strtod(at, &end);
    return end;
}

struct raylib_scan raylib_scan(struct str value, const char *format)
{
    struct raylib_scan scan = {0};
    char line[RAYLIB_LINE_SIZE] = {0};
    const char *at = line;

    for (size_t i = 0; i < value.len && i < sizeof line - 1; i++)
        line[i] = value.ptr[i];
    for (size_t field = 0; *format; format++) {
        if (is_blank(*format)) {
            while (is_blank(*at))
                at++;
            continue;
        }
        if (*format != '%') {
            if (*at != *format)
                return scan;
            at++;
            continue;
        }
        format += 1 + strspn(format + 1, "0123456789hl");
        double number = 0;
        const char *end = *format ? scan_field(at, *format, &number) : at;
        if (end == at)
            return scan;
        at = end;
        if (field < RAYLIB_MOST_NUMBERS)
            scan.numbers[field++] = number;
    }
    scan.is_complete = true;
    const char *next = at + strspn(at, " \t-.");
    scan.ends_cleanly = !is_one_of(*at, "-.") && *next != ',' && !is_digit(*next);
    return scan;
}
