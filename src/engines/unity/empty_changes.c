/*
 * Whether a change can bring or end a finding of empty_fields.c or missing_components.c. Those
 * findings weigh the whole game, so a slice reports none, and any doubt calls for a whole analysis.
 */
#include "engines/unity/evidence.h"
#include "engines/unity/fetches.h"
#include "graph/lookups.h"
#include "graph/slice.h"

/* Nothing defines these keys. The key index only remembers which of them were looked up. */
static const struct space empty_fields = {.noun = "empty field"};

static struct key key_of(const uint32_t *name_hash)
{
    return (struct key){&empty_fields, .text = {(const char *)name_hash, sizeof *name_hash}};
}

void unity_note_wanted(const struct view *view, uint32_t hash)
{
    lookups_add(view->graph->lookups, key_of(&hash));
}

void unity_note_empty_field(const struct view *view, const struct unity_member *field)
{
    unity_note_wanted(view, unity_name_hash(str_from(field->name)));
    unity_note_wanted(view, unity_name_hash(unity_field_name_in_code(field->name)));
}

static bool is_empty_somewhere(const struct view *view, uint32_t name_hash)
{
    return key_index_has(view->graph->slice->index, KEY_LOOKED_UP, key_id(key_of(&name_hash)));
}

typedef LIST(uint64_t) hash_list;

/* What a file does that excuses an empty field elsewhere: it sets or assigns one of that name. */
static hash_list list_excuses(struct arena *arena, const struct view *view, const struct file *file)
{
    const struct unity_script *script = unity_script_of(view, file);
    const struct unity_document *document = unity_document_of(view, file);
    hash_list excuses = {0};

    for (uint32_t i = 0; script && i < script->assigned_count; i++)
        if (is_empty_somewhere(view, script->assigned[i]))
            LIST_ADD(arena, &excuses, script->assigned[i]);
    for (uint32_t i = 0; document && i < document->value_count; i++) {
        const struct unity_value *value = &document->values[i];
        const struct link *links = file_reading(file, view->part)->links;
        uint32_t source = document->objects[value->object].source;

        if (value->is_set && source &&
            is_empty_somewhere(view, unity_name_hash(str_from(value->field))))
            LIST_ADD(arena, &excuses,
                     str_hash(str_from(value->field), key_id(links[source - 1].reference->key)));
    }
    return excuses;
}

static bool has_more(struct arena *arena, hash_list own, hash_list other)
{
    struct index others = {0};

    for (size_t i = 0; i < other.count; i++)
        index_add(arena, &others, other.items[i]);
    for (size_t i = 0; i < own.count; i++)
        if (!index_has(&others, own.items[i]))
            return true;
    return false;
}

static uint64_t hash_fetches(struct arena *arena, const struct view *view,
                             const struct unity_lineage *lineage)
{
    unity_fetch_list fetches = unity_list_fetches(view, arena, lineage);
    const str_list *added = lineage->count ? &lineage->parts[0].type->script->added : NULL;
    uint64_t sum = 0;

    for (size_t i = 0; i < fetches.count; i++) {
        unity_grade_fetch(view, lineage, &fetches.items[i]);
        sum += str_hash(fetches.items[i].type, fetches.items[i].grade);
    }
    for (size_t i = 0; added && i < added->count; i++)
        sum += unity_addition_hash(added->items[i]);
    return sum;
}

static uint64_t hash_grades(struct arena *arena, const struct view *view, struct unity_type_in type)
{
    struct unity_script_fields script = {0};
    struct unity_lineage lineage;

    unity_trace_type(view, type, &lineage);
    uint64_t sum = hash_fetches(arena, view, &lineage);
    unity_list_pointer_fields(arena, &lineage, &script);
    if (!script.fields.count)
        return sum;
    for (size_t i = 0; i < script.fields.count; i++)
        script.fields.items[i].is_asked = true;
    unity_grade_fields(view, arena, &lineage, &script);
    for (size_t i = 0; i < script.fields.count; i++) {
        const struct unity_script_field *field = &script.fields.items[i];

        sum += str_hash(str_from(field->member->name),
                        (uint64_t)field->use.grade << 1 | field->member->is_exposed);
    }
    return sum;
}

/* How the classes of a script treat their fields and their components. */
static uint64_t hash_script(struct arena *arena, const struct view *view, const struct file *file,
                            bool *has_heirs)
{
    const struct facts *facts = view_facts(view, file);
    uint64_t sum = 0;

    for (size_t i = 0; facts && i < facts->definition_count; i++) {
        const struct definition *definition = &facts->definitions[i];

        if (definition->key.space != &unity_classes)
            continue;
        sum += hash_grades(arena, view, (struct unity_type_in){definition->detail, file});
        *has_heirs |=
            key_index_has(view->graph->slice->index, KEY_LOOKED_UP, key_id(definition->key));
    }
    return sum;
}

/* The types that the script's classes give to fields of this name; 0 if none has such a field. */
static uint64_t hash_types_of_field(const struct facts *script, struct str name)
{
    uint64_t sum = 0;

    for (size_t i = 0; script && i < script->definition_count; i++) {
        const struct unity_type *type = unity_type_at(script, i);
        const struct unity_member *field = type ? unity_type_member(type, UNITY_FIELD, name) : NULL;

        sum += field ? str_hash(str_from(field->text), 0) : 0;
    }
    return sum;
}

/* A slice has the users of a script, but not all the files that their fields point into. */
static bool retypes_pointer_out_of_slice(const struct graph *slice, const struct facts *before,
                                         const struct facts *after)
{
    for (size_t i = 0; i < slice->files.count; i++)
        for (const struct link *link = slice->files.items[i]->links; link; link = next_link(link)) {
            const struct unity_use *use = link->state == LINK_OPEN && link->site == &unity_soft_site
                                              ? unity_use_of(link->reference)
                                              : NULL;

            if (use && use->path &&
                hash_types_of_field(before, str_from(use->path)) !=
                    hash_types_of_field(after, str_from(use->path)))
                return true;
        }
    return false;
}

void unity_weigh_empty_fields(const struct view *then, const struct view *now, struct str path,
                              struct change_effect *effect)
{
    const struct file *before = graph_file_at(then->graph, path);
    const struct file *after = graph_file_at(now->graph, path);
    const struct evidence *evidence[] = {then->cache, now->cache};
    struct arena scratch = {0};
    hash_list excuses[] = {list_excuses(&scratch, then, before),
                           list_excuses(&scratch, now, after)};
    bool has_heirs = false;

    effect->may_mend_any |= has_more(&scratch, excuses[1], excuses[0]);
    effect->is_global |= has_more(&scratch, excuses[0], excuses[1]) ||
                         evidence[0]->suspects != evidence[1]->suspects;
    if (!effect->is_global && unity_script_of(now, after))
        effect->is_global = retypes_pointer_out_of_slice(now->graph, view_facts(then, before),
                                                         view_facts(now, after));
    if (!effect->is_global && hash_script(&scratch, then, before, &has_heirs) !=
                                  hash_script(&scratch, now, after, &has_heirs)) {
        effect->spares_users = false;
        effect->is_global = has_heirs;
    }
    arena_free(&scratch);
}
