/*
 * How far a change reaches in a Unity project. A check that relates files which do not refer to
 * each other must be known here: a change to anything that it reads is global.
 */
#include "base/path.h"
#include "engines/unity/empty_fields.h"
#include "engines/unity/evidence.h"
#include "engines/unity/models.h"
#include "engines/unity/names.h"
#include "graph/slice.h"

static enum coupling coupling_of(const struct link *link)
{
    const struct unity_use *use = unity_use_of(link->reference);
    const struct site *site = link->site;

    /* A clip is checked against the objects of all that play it. */
    if (use && (use->id == ID_OF_CLIP || use->id == ID_OF_CONTROLLER ||
                use->id == ID_OF_OVERRIDE_CONTROLLER))
        return COUPLING_MUTUAL;
    return site->is_inclusion || site == &unity_script_site ? COUPLING_DEEP : COUPLING_DIRECT;
}

static uint64_t mix(uint64_t hash, uint64_t number)
{
    return str_hash((struct str){(const char *)&number, sizeof number}, hash);
}

static uint64_t mix_text(uint64_t hash, const char *text)
{
    return str_hash(str_from(text), hash);
}

static bool is_loadable(const struct space *space)
{
    for (size_t i = 0; i < LOADER_COUNT; i++)
        if (space == &unity_loadables[i])
            return true;
    return false;
}

static uint64_t hash_load(uint64_t hash, const struct unity_load *load)
{
    for (size_t i = 0; i < load->part_count; i++)
        hash = str_hash(load->parts[i].text,
                        str_hash(load->parts[i].owner, mix(hash, load->parts[i].is_hole)));
    hash = mix(mix_text(hash, load->relay), load->is_number);
    return mix(mix(mix_text(hash, load->receiver), load->kind), load->is_guarded);
}

/* These feed the catalogues of what code can load, the build's scenes, and the clips' players. */
static uint64_t hash_far_link(const struct link *link)
{
    const struct reference *reference = link->reference;
    uint64_t hash = mix(key_id(reference->key), hash_pointer(reference->site));

    if (is_loadable(reference->key.space))
        return hash_load(hash, reference->detail);
    if (reference->key.space == &unity_object_names) {
        const struct unity_search *search = reference->detail;

        return mix(mix(hash, search->is_unsure), search->is_for_child);
    }
    bool is_far = reference->key.space == &unity_animation_functions ||
                  reference->site == &unity_asset_reference_site ||
                  unity_is_addressable_entry(link) ||
                  (link->to && link->to->kind & (KIND_SCENE | KIND_FOLDER | KIND_ANIMATION));
    return is_far ? hash : 0;
}

static bool is_made_for_other_code(const struct view *view, const struct file *file,
                                   struct key name)
{
    return unity_script_of(view, file) && name.space != &unity_classes &&
           key_index_has(view->graph->slice->index, KEY_USED_BY, key_id(name));
}

static bool uses_sought_shader(const struct view *view, const struct link *link)
{
    return link->to && link->to->kind == KIND_SHADER &&
           key_index_has(view->graph->slice->index, KEY_LOOKED_UP,
                         key_id(unity_sought_shader_key(link->to)));
}

/* It does not depend on the order of the references, and is 0 for a file that has none such. */
static uint64_t hash_far_facts(const struct view *view, const struct file *file)
{
    const struct facts *facts = view_facts(view, file);
    uint64_t sum = unity_hash_sought_names(view, file) + unity_hash_scene_names(view, file);

    for (const struct link *link = file ? file->links : NULL; link; link = next_link(link)) {
        sum += link->reference ? hash_far_link(link) : 0;
        sum += uses_sought_shader(view, link) ? str_hash(link->to->entry->path, 0) : 0;
    }
    for (size_t i = 0; facts && i < facts->definition_count; i++) {
        const struct definition *definition = &facts->definitions[i];

        if (is_loadable(definition->key.space) &&
            definition->key.space != &unity_loadables[LOADS_RESOURCE])
            sum += mix_text(key_id(definition->key), definition->detail);
        else if (unity_may_be_held_in_string(definition->key.space) ||
                 is_made_for_other_code(view, file, definition->key))
            sum += key_id(definition->key);
    }
    return sum;
}

static uint64_t hash_type(const struct unity_type *type)
{
    const struct unity_script *script = type->script;
    uint64_t hash = str_hash(type->base, str_hash(type->base_qualifier, str_hash(type->scope, 0)));

    hash = mix(mix(mix(hash, type->is_partial), type->is_serializable), type->is_doubtful);
    hash = mix(hash, type == script->main);
    for (uint32_t i = 0; i < script->using_count; i++)
        hash = mix(mix_text(mix_text(hash, script->usings[i].name), script->usings[i].name_space),
                   script->usings[i].is_conditional);
    for (uint32_t i = 0; i < type->member_count; i++) {
        const struct unity_member *m = &type->members[i];

        hash = mix_text(mix_text(hash, m->name), m->text);
        hash = mix(mix(mix(hash, m->kind), m->parameter_count), m->is_conditional);
    }
    return str_hash(type->name, hash);
}

/* One version of a script, as other files see it. */
struct shape {
    struct index types, methods;
    const struct facts *facts;
    const struct unity_script *script;
};

static uint64_t function_id(const struct unity_member *member)
{
    return key_id((struct key){&unity_animation_functions, .text = str_from(member->name)});
}

static struct shape shape_of(struct arena *arena, const struct view *view, const struct file *file)
{
    struct shape shape = {.facts = view_facts(view, file), .script = unity_script_of(view, file)};

    for (size_t i = 0; shape.facts && i < shape.facts->definition_count; i++) {
        const struct unity_type *type = unity_type_at(shape.facts, i);

        if (type)
            index_add(arena, &shape.types, hash_type(type));
        for (uint32_t k = 0; type && k < type->member_count; k++)
            if (type->members[k].kind == UNITY_METHOD)
                index_add(arena, &shape.methods, function_id(&type->members[k]));
    }
    return shape;
}

/* Weighs the classes that `own` has and `other` has not, or has in another shape. */
static void weigh_types(const struct key_index *index, const struct shape *own,
                        const struct shape *other, struct change_effect *effect)
{
    for (size_t i = 0; own->facts && i < own->facts->definition_count; i++) {
        const struct unity_type *type = unity_type_at(own->facts, i);

        if (!type || index_has(&other->types, hash_type(type)))
            continue;
        effect->spares_users = false;
        effect->is_global |=
            key_index_has(index, KEY_LOOKED_UP, key_id(own->facts->definitions[i].key));
        for (uint32_t k = 0; k < type->member_count; k++) {
            uint64_t function = function_id(&type->members[k]);

            effect->is_global |= type->members[k].kind == UNITY_METHOD &&
                                 !index_has(&other->methods, function) &&
                                 key_index_has(index, KEY_USED_BY, function);
            effect->is_global |=
                type->members[k].kind == UNITY_FIELD &&
                key_index_has(index, KEY_LOOKED_UP,
                              key_id(unity_sought_field_key(type->members[k].name)));
        }
    }
}

static struct change_effect effect_of_script(const struct view *then, const struct view *now,
                                             struct str path)
{
    struct arena scratch = {0};
    struct shape before = shape_of(&scratch, then, graph_file_at(then->graph, path));
    struct shape after = shape_of(&scratch, now, graph_file_at(now->graph, path));
    struct change_effect effect = {
        .is_global =
            !after.script || (before.script && before.script->is_blank != after.script->is_blank),
        .spares_users = before.script && after.script &&
                        before.script->why_no_component == after.script->why_no_component,
    };

    weigh_types(now->graph->slice->index, &before, &after, &effect);
    weigh_types(now->graph->slice->index, &after, &before, &effect);
    arena_free(&scratch);
    return effect;
}

static bool sets_rules(const struct file *file)
{
    const struct reading *reading = file ? file->readings : NULL;

    switch (reading ? reading->role : ROLE_NONE) {
    case UNITY_ORPHAN_META:
    case UNITY_FOREIGN_META:
    case UNITY_SETTINGS:
    case UNITY_BUILD_SETTINGS:
        return true;
    default:
        return false;
    }
}

static bool is_global(const struct view *view, struct str path)
{
    const struct unity_settings *settings = view->settings;
    const struct evidence *evidence = view->cache;
    struct str asset = unity_asset_of(path);

    return sets_rules(graph_file_at(view->graph, path)) || evidence->ignored_folder.len ||
           str_starts(path_below(path, settings->root), STR("ProjectSettings/")) ||
           str_among(path_name(asset), "package.json manifest.json packages-lock.json") ||
           path_has_extension(asset, ".asmdef .asmref .dll");
}

static struct change_effect effect_of(const struct view *then, const struct view *now,
                                      struct str path)
{
    const struct unity_settings *settings = now->settings;
    const struct file *before = graph_file_at(then->graph, path);
    const struct file *after = graph_file_at(now->graph, path);
    const struct reading *reading = file_reading(after, now->part);
    struct change_effect effect = {0};

    if (reading && reading->role == UNITY_SCRIPT)
        effect = effect_of_script(then, now, path);
    /* Code may load it by a name, and a script may be the receiver that an event lacked. */
    effect.may_mend_any = !before;
    effect.is_global |= is_global(then, path) || is_global(now, path) ||
                        hash_far_facts(then, before) != hash_far_facts(now, after) ||
                        (before && !unity_fbx_of(then, before) != !unity_fbx_of(now, after)) ||
                        (!before && gitignore_excludes(settings->gitignore, path, false));
    unity_weigh_empty_fields(then, now, path, &effect);
    return effect;
}

const struct change_rules unity_change_rules = {STR_INIT(".meta"), coupling_of, effect_of};
