#include "engines/custom/presets.h"

#include "base/buffer.h"

static const struct {
    const char *name;
    const unsigned char *text; /* it ends in NUL */
} presets[] = {
#include "src/engines/custom/presets.inc"
};

struct str preset_text(struct str name)
{
    for (size_t i = 0; i < COUNT_OF(presets); i++)
        if (str_is(name, presets[i].name))
            return str_from((const char *)presets[i].text);
    return STR("");
}

const char *preset_names(struct arena *arena)
{
    struct buffer names = {0};

    for (size_t i = 0; i < COUNT_OF(presets); i++)
        buffer_format(&names, "%s%s", i ? " " : "", presets[i].name);
    return buffer_finish(&names, arena).ptr;
}
