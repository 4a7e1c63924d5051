/* A model's .meta: the ids that it records, its clips with their events, and its settings. */
#include "engines/unity/calls.h"
#include "engines/unity/models.h"

struct entry_line {
    struct str key, value;
    size_t indent; /* with the dash of an item */
};

/* Takes a line, and those into which the editor has wrapped its value. */
static struct entry_line take_line(struct str *rest)
{
    struct str line = str_split(rest, '\n');
    struct str value = str_trim_start(line);

    str_take_prefix(&value, STR("- "));
    size_t indent = line.len - value.len;
    struct str key = str_split(&value, ':');
    value = str_trim(value);
    while (value.len && rest->len - str_trim_start(*rest).len > indent) {
        struct str more = str_split(rest, '\n');

        value.len = (size_t)(more.ptr - value.ptr) + more.len;
    }
    return (struct entry_line){key, str_trim(value), indent};
}

/* The text below the line that ends in `heading`. It is empty for "heading: []". */
static struct str text_below(struct str text, struct str heading)
{
    struct str rest = str_skip(text, str_find(text, 0, heading));

    return str_ends(str_trim(str_split(&rest, '\n')), STR(":")) ? rest : STR("");
}

static struct str keep_name(struct reader *r, struct str written)
{
    return str_copy(r->keep, unity_scalar(r->arena, written));
}

static enum model_sort sort_of_class(int64_t class_id)
{
    switch (class_id) {
    case CLASS_MESH:
        return MODEL_MESH;
    case CLASS_ANIMATION_CLIP:
        return MODEL_CLIP;
    case CLASS_MATERIAL:
        return MODEL_MATERIAL;
    case CLASS_GAME_OBJECT:
    case CLASS_TRANSFORM:
        return MODEL_NODE;
    default:
        return MODEL_OTHER;
    }
}

static void record(struct reader *r, struct model_importer *importer, int64_t class_id, int64_t id,
                   struct str name)
{
    enum model_sort sort = sort_of_class(class_id);

    LIST_ADD(r->keep, &importer->recorded,
             (struct model_object){id, sort, sort ? keep_name(r, name) : STR("")});
}

/* "4300000: Door" in old editors. Later ones have "first:", "43: 4300000" and "second: Door". */
static void read_table(struct reader *r, struct model_importer *importer, struct str rest)
{
    enum {
        ENTRY_INDENT = 4
    };
    int64_t class_id = 0;
    int64_t id = 0;

    for (struct entry_line line; (line = take_line(&rest)).indent >= ENTRY_INDENT;) {
        if (line.indent > ENTRY_INDENT && str_to_int(line.key, &class_id))
            str_to_int(line.value, &id);
        else if (str_is(line.key, "second"))
            record(r, importer, class_id, id, line.value);
        else if (str_to_int(line.key, &id))
            record(r, importer, id / ID_RANGE, id, line.value);
    }
}

static void read_clips(struct reader *r, struct model_importer *importer, struct str text)
{
    enum {
        CLIP_INDENT = 6
    };
    struct str rest = text_below(text, STR("clipAnimations:"));
    struct model_clip *clip = NULL;

    for (struct entry_line line; (line = take_line(&rest)).indent >= CLIP_INDENT;) {
        if (str_is(line.key, "functionName") && line.value.len) {
            struct reference event = unity_animation_event(r, line.value, rest);

            event.span = unity_span(text, line.value);
            emit_reference(r, &event);
        } else if (line.indent > CLIP_INDENT) {
            continue;
        } else if (str_is(line.key, "name")) {
            LIST_ADD(r->keep, &importer->clips,
                     (struct model_clip){.name = keep_name(r, line.value)});
            clip = &importer->clips.items[importer->clips.count - 1];
        } else if (clip && str_is(line.key, "internalID")) {
            str_to_int(line.value, &clip->id);
        }
    }
}

const struct model_importer *unity_read_model_importer(struct reader *r, struct str text)
{
    struct model_importer *importer = ARENA_NEW(r->keep, struct model_importer);

    read_table(r, importer, text_below(text, STR("RecycleName:")));
    read_table(r, importer, text_below(text, STR("NameTable:")));
    read_clips(r, importer, text);
    importer->has_no_animation = str_contains(text, STR("importAnimation: 0"));
    importer->may_split_meshes = str_contains(text, STR("xFormat: 1")); /* 16-bit indices */
    importer->has_known_paths =
        str_contains(text, STR("Generation: 2")) && !str_contains(text, STR("zeGameObjects: 1"));
    return importer;
}
