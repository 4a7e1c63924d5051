/*
 * A script whose .meta was lost gets a new GUID, and each component that used the old one is then a
 * missing script. Such a component still holds its fields, and those can show whose it was.
 */
#include "engines/unity/empty_fields.h"
#include "engines/unity/evidence.h"
#include "engines/unity/script.h"
#include "graph/lookups.h"
#include "tree/content.h"

enum {
    WINDOW_BYTES = 16 << 10,
    MOST_CANDIDATES = 8 /* of one field's name, which says little if more classes have it */
};

static const struct space sought_fields = {.noun = "field"};

/* The classes whose fields hold one name. */
typedef LIST(struct unity_type_in) candidates;

struct key unity_sought_field_key(const char *name)
{
    return (struct key){&sought_fields, .text = str_from(name)};
}

static void add_candidates(struct arena *arena, struct map *by_field, const struct symbol *class)
{
    const struct unity_type *type = class->definition->detail;

    for (uint32_t i = 0; type == type->script->main && i < type->member_count; i++) {
        candidates *list = type->members[i].kind == UNITY_FIELD
                               ? map_get(by_field, str_from(type->members[i].name))
                               : NULL;

        if (list)
            LIST_ADD(arena, list, (struct unity_type_in){type, class->file});
    }
}

/* The names at the top of the component whose script the link names. */
static str_list fields_at(struct arena *arena, const struct view *view, const struct link *link)
{
    char *bytes = arena_bytes(arena, WINDOW_BYTES);
    struct content content;
    struct str rest = {bytes, 0};
    str_list fields = {0};

    if (!content_open(view->graph->tree, link->from->entry, &content))
        rest.len = content_read(&content, link->reference->span.start, bytes, WINDOW_BYTES);
    content_close(&content);
    while (rest.len && !str_starts(rest, STR("---"))) {
        struct str line = str_split(&rest, '\n');

        if (!str_take_prefix(&line, STR("  ")) || !str_contains(line, STR(":")))
            continue;
        struct str name = str_split(&line, ':');
        if (str_is_word(unity_field_name_in_code(str_copy(arena, name).ptr)) &&
            !str_among(name, "m_Name m_EditorClassIdentifier"))
            LIST_ADD(arena, &fields, name);
    }
    return fields;
}

/*
 * How many of the fields the class has; 0 unless they are most of the component's and the class's.
 */
static size_t count_shared(const struct view *view, struct unity_type_in class, str_list fields)
{
    struct unity_lineage lineage;
    struct unity_member_cursor cursor = {0};
    size_t shared = 0;
    size_t declared = 0;

    unity_trace_type(view, class, &lineage);
    for (const struct unity_member *m; (m = unity_next_member(&lineage, &cursor));)
        declared += m->kind == UNITY_FIELD;
    for (size_t i = 0; i < fields.count; i++)
        shared += unity_find_field(&lineage, fields.items[i], NULL) != NULL;
    bool is_enough = shared >= (shared == fields.count ? 2U : 3U);
    return is_enough && 2 * shared > fields.count && 2 * shared > declared ? shared : 0;
}

static const struct file *best_of(const struct view *view, const candidates *classes,
                                  str_list fields)
{
    const struct file *best = NULL;
    size_t most = 0;

    for (size_t i = 0; i < classes->count; i++) {
        size_t shared = count_shared(view, classes->items[i], fields);

        if (shared > most) {
            best = classes->items[i].file;
            most = shared;
        }
    }
    return best;
}

static const char *first_field_of(const struct lost_guid *lost)
{
    return lost->component && !lost->is_in_package
               ? unity_use_of(lost->component->reference)->first_field
               : NULL;
}

/* A lost script's component, and the field by which its class is looked for. */
struct clue {
    struct lost_guid *lost;
    const char *field;
};

typedef LIST(struct clue) clue_list;

/* Gives a further clue for each component whose field some class has, and that none fits. */
static clue_list follow_clues(struct arena *scratch, const struct view *view, clue_list clues)
{
    const struct graph *graph = view->graph;
    struct map by_field = {0};
    clue_list further = {0};

    for (size_t i = 0; i < clues.count; i++) {
        *map_place(scratch, &by_field, str_from(clues.items[i].field)) =
            ARENA_NEW(scratch, candidates);
        lookups_add(graph->lookups, unity_sought_field_key(clues.items[i].field));
    }
    for (size_t i = 0; clues.count && i < graph->symbols.count; i++)
        if (graph->symbols.items[i]->definition->key.space == &unity_classes)
            for (const struct symbol *s = graph->symbols.items[i]; s; s = s->next)
                add_candidates(scratch, &by_field, s);
    for (size_t i = 0; i < clues.count; i++) {
        struct lost_guid *lost = clues.items[i].lost;
        const candidates *classes = map_get(&by_field, str_from(clues.items[i].field));
        str_list fields =
            classes->count ? fields_at(scratch, view, lost->component) : (str_list){0};

        if (classes->count <= MOST_CANDIDATES)
            lost->lookalike = best_of(view, classes, fields);
        if (!lost->lookalike && fields.count > 1)
            LIST_ADD(scratch, &further,
                     (struct clue){lost, str_copy(scratch, fields.items[fields.count - 1]).ptr});
    }
    return further;
}

/* A base class's fields come first, so where the first fails, the last may be the class's own. */
void unity_find_lookalikes(struct evidence *e)
{
    struct arena scratch = {0};
    clue_list clues = {0};

    for (size_t i = 0; i < e->lost.count; i++)
        if (first_field_of(e->lost.items[i]))
            LIST_ADD(&scratch, &clues,
                     (struct clue){e->lost.items[i], first_field_of(e->lost.items[i])});
    follow_clues(&scratch, e->view, follow_clues(&scratch, e->view, clues));
    arena_free(&scratch);
}
