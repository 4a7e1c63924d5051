#include "graph/facts.h"

#include "base/buffer.h"
#include "base/path.h"

const struct space path_space = {.noun = "file", .missing_rule = RULE_MISSING_ASSET};

const char *kind_name(unsigned kind)
{
    static const char *const names[] = {
        "texture", "sound", "font",      "scene", "prefab",    "script", "material",
        "shader",  "model", "animation", "music", "data file", "folder",
    };

    for (size_t bit = 0; bit < COUNT_OF(names); bit++)
        if (kind >> bit & 1)
            return names[bit];
    return "file";
}

struct facts *facts_share(struct facts *facts)
{
    if (facts)
        facts->owners++;
    return facts;
}

void facts_release(struct facts *facts)
{
    if (facts && !--facts->owners) {
        struct arena arena = facts->arena;

        arena_free(&arena);
    }
}

static struct str uri_encoded(struct arena *arena, struct str path)
{
    struct buffer out = {0};

    for (size_t i = 0; i < path.len; i++) {
        unsigned char c = (unsigned char)path.ptr[i];

        if (c <= ' ' || strchr("\"#%&'<>?\\", c))
            buffer_format(&out, "%%%02X", c);
        else
            buffer_add_char(&out, path.ptr[i]);
    }
    return buffer_finish(&out, arena);
}

bool spell_path(struct arena *arena, const struct spelling *spelling, struct str path,
                struct str *written)
{
    if (!spelling || !(spelling->may_climb || path_is_within(path, spelling->folder)))
        return false;
    struct str name = path_relative(arena, path, spelling->folder);
    if (!str_take_prefix(&name, spelling->stem_prefix) || !str_take_suffix(&name, spelling->suffix))
        return false;
    *written =
        str_concat(arena, spelling->prefix, spelling->is_uri ? uri_encoded(arena, name) : name);
    return name.len > 0;
}
