#include "graph/facts.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/path.h"
#include "os/heap.h"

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

unsigned kind_by_extension(struct str path)
{
    static const struct {
        const char *extensions;
        unsigned kind;
    } kinds[] = {
        {".png .jpg .jpeg .bmp .tga .gif .webp .psd .qoi .dds .hdr", KIND_TEXTURE},
        {".wav .ogg .mp3 .flac .qoa .xm .mod", KIND_SOUND},
        {".ttf .otf .fnt", KIND_FONT},
        {".c .h .cc .cpp .cxx .hpp .inl .cs .csx .py", KIND_SCRIPT},
        {".hlsl .glsl .fx", KIND_SHADER},
        {".fbx .obj .gltf .glb", KIND_MODEL},
    };

    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (path_has_extension(path, kinds[i].extensions))
            return kinds[i].kind;
    return 0;
}

struct fallback first_key(const struct reference *reference)
{
    return (struct fallback){reference->key, reference->span, reference->written,
                             reference->spelling, reference->fallback};
}

struct str written_name(const struct definition *definition)
{
    return definition->written.len ? definition->written : definition->key.text;
}

struct facts_store *facts_store_new(void)
{
    struct facts_store *store = must_have(calloc(1, sizeof *store));

    store->owners = 1;
    return store;
}

/* A large project takes its memory in large blocks, whose huge pages are far cheaper. */
struct arena *facts_store_room(struct facts_store *store)
{
    enum {
        MANY_FILES = 4096,
        LITTLE_ROOM = 64 << 10,
        LARGE_BLOCK = 16 << 20
    };

    if (store->owners > MANY_FILES && store->arena.left < LITTLE_ROOM)
        os_reserve_large(&store->arena, LARGE_BLOCK);
    return &store->arena;
}

void facts_store_release(struct facts_store *store)
{
    if (store && !--store->owners) {
        arena_free(&store->arena);
        free(store);
    }
}

const struct facts *facts_share(const struct facts *facts)
{
    if (facts)
        facts->store->owners++;
    return facts;
}

void facts_release(const struct facts *facts)
{
    if (facts)
        facts_store_release(facts->store);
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
    if (spelling->is_dotted && str_contains(name, STR(".")))
        return false;
    if (spelling->is_dotted)
        name = str_replace_char(arena, name, '/', '.');
    *written =
        str_concat(arena, spelling->prefix, spelling->is_uri ? uri_encoded(arena, name) : name);
    *written = str_concat(arena, *written, spelling->ending);
    return name.len > 0;
}
