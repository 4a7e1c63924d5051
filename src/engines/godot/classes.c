#include "engines/godot/classes.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    USUAL_NAME_LENGTH = 20
};

/* The types of values, and the classes that the engine's dump leaves out. */
#define FURTHER_TYPES                                                                             \
    "AABB Array Basis Callable Color CSharpScript Dictionary GodotSharp NodePath Plane "          \
    "Projection Quat Quaternion Rect2 Rect2i RID Signal String StringName Transform Transform2D " \
    "Transform3D Variant Vector2 Vector2i Vector3 Vector3i Vector4 Vector4i"

/*
 * What may stand before a bracket in GDScript, and is in no dump: keywords and its own functions.
 */
#define WORDS_OF_GDSCRIPT                                                                     \
    "and as assert await bool char convert dict_to_inst elif else float get_stack if in int " \
    "inst_to_dict is is_instance_of len load match new not or ord preload print_debug "       \
    "print_stack "                                                                            \
    "range return super type_exists when while yield"
#define FUNCTIONS_OF_3                                                                           \
    "abs acos asin atan atan2 bytes2var cartesian2polar ceil clamp cos cosh db2linear decimals " \
    "dectime deep_equal deg2rad dict2inst ease exp export floor fmod fposmod funcref hash "      \
    "inst2dict instance_from_id inverse_lerp is_equal_approx is_inf is_instance_valid is_nan "   \
    "is_zero_approx lerp lerp_angle linear2db log max min move_toward nearest_po2 parse_json "   \
    "polar2cartesian posmod pow print printerr printraw prints printt push_error push_warning "  \
    "rad2deg rand_range rand_seed randf randi randomize range_lerp round seed sign sin sinh "    \
    "smoothstep sqrt step_decimals stepify str str2var tan tanh to_json typeof validate_json "   \
    "var2bytes var2str weakref wrapf wrapi"
/* The common methods of Godot 3's values and other objects that Godot 4 renamed or dropped. */
#define METHODS_GONE_SINCE_3                                                                      \
    "apply clamped cubic_interpolate empty eof_reached file_exists find_last get_error get_len "  \
    "get_level get_line_count get_property instance interpolate_baked invert linear_interpolate " \
    "lock plus_file remove resume set_level tangent to_ascii to_utf8 xform xform_inv"
/* Properties of Godot 3's nodes that Godot 4 still takes, though its dump leaves them out. */
#define PROPERTIES_KEPT_SINCE_3                                                               \
    "agent_height_offset bbcode_text cell_quadrant_size default_length end_location extents " \
    "frames method_call_mode navmesh navpoly normal playback_active playback_process_mode "   \
    "start_location target_location time_horizon use_dynamic_gi use_in_baked_light valign"
/* What a class_name has by being a Script. */
#define MEMBERS_OF_A_SCRIPT                                                                    \
    "can_instance can_instantiate get_as_byte_code get_base_script get_global_name "           \
    "get_instance_base_type get_property_default_value get_script_constant_map "               \
    "get_script_method_list get_script_property_list get_script_signal_list get_source_code "  \
    "has_script_signal has_source_code instance_has is_abstract is_tool reload resource_name " \
    "resource_path set_source_code source_code take_over_path"
/* Those of vectors, colours and the like, and the keys of a physics query's result or of a date. */
#define PROPERTIES_OF_VALUES                                                                   \
    "a a8 b b8 collider collider_id d day dst end face_index g g8 h hour minute month normal " \
    "origin point r r8 rid s second shape v w weekday x y year z"

struct class_index {
    struct arena arena;
    struct index classes, members;
};

static const unsigned char table_of_3[] = {
#include "src/engines/godot/classes-3.inc"
};

static const unsigned char table_of_4[] = {
#include "src/engines/godot/classes-4.inc"
};

static struct str table_for(const struct godot_settings *settings)
{
    return settings->major < 4 ? (struct str){(const char *)table_of_3, sizeof table_of_3}
                               : (struct str){(const char *)table_of_4, sizeof table_of_4};
}

static uint64_t hash_without_case(struct str name)
{
    uint64_t hash = name.len;

    for (size_t i = 0; i < name.len; i++)
        hash = (hash + (unsigned char)to_lower(name.ptr[i])) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32;
}

static void index_names(struct arena *arena, struct index *names, struct str words)
{
    while (words.len)
        index_add(arena, names, str_hash(str_split(&words, ' '), 0));
}

static struct class_index *make_index(const struct godot_settings *settings)
{
    struct class_index *index = must_have(calloc(1, sizeof *index));
    struct arena *arena = &index->arena;
    struct str rows = table_for(settings);

    /* The last column, with the other methods, is not indexed here. */
    index_reserve(arena, &index->members, str_find_last(rows, '\t') / USUAL_NAME_LENGTH);
    /* Every object has these two, which the engine's dump leaves out. */
    index_names(arena, &index->members, STR("free script"));
    index_names(arena, &index->members, STR(FURTHER_TYPES));
    index_names(arena, &index->members, STR(WORDS_OF_GDSCRIPT " " MEMBERS_OF_A_SCRIPT));
    index_names(arena, &index->members,
                settings->major < 4 ? STR(FUNCTIONS_OF_3) : STR(PROPERTIES_KEPT_SINCE_3));
    for (str_split(&rows, '\n'); rows.len;) {
        struct str row = str_trim(str_split(&rows, '\n'));
        struct engine_class *class = ARENA_NEW(arena, struct engine_class);

        class->name = str_split(&row, '\t');
        class->base = str_split(&row, '\t');
        class->argument_counts = str_split(&row, '\t');
        class->signals = str_split(&row, '\t');
        class->methods = str_split(&row, '\t');
        index_names(arena, &index->members, class->signals);
        index_names(arena, &index->members, class->methods);
        index_names(arena, &index->members, str_split(&row, '\t'));
        *index_place(arena, &index->classes, hash_without_case(class->name), NULL, NULL) = class;
    }
    return index;
}

/* An index is large and never changes, so all projects share it until the process ends. */
void engine_index_classes(struct godot_settings *settings)
{
    static _Atomic(struct class_index *) shared[2];
    _Atomic(struct class_index *) *place = &shared[settings->major >= 4];
    struct class_index *index = atomic_load(place);

    if (!index) {
        struct class_index *made = make_index(settings);

        if (atomic_compare_exchange_strong(place, &index, made)) {
            index = made;
        } else {
            arena_free(&made->arena);
            free(made);
        }
    }
    settings->class_index = index;
}

struct engine_class engine_class_named(const struct godot_settings *settings, struct str name)
{
    const struct engine_class *class =
        index_get(&settings->class_index->classes, hash_without_case(name), NULL, NULL);

    if (!class || !str_eq_nocase(class->name, name))
        return (struct engine_class){0};
    return *class;
}

bool engine_has_member(const struct godot_settings *settings, struct str name)
{
    return engine_has_member_hash(settings, str_hash(name, 0));
}

bool engine_has_member_hash(const struct godot_settings *settings, uint64_t hash)
{
    return index_has(&settings->class_index->members, hash);
}

/* They are the table's last column, which only some checks need. */
void engine_index_other_methods(struct arena *arena, const struct godot_settings *settings,
                                struct index *methods)
{
    struct str table = {(const char *)table_of_4, sizeof table_of_4};
    struct str names = str_trim(str_skip(table, str_find_last(table, '\t')));

    index_reserve(arena, methods, names.len / USUAL_NAME_LENGTH);
    if (settings->major < 4)
        index_names(arena, methods, STR(METHODS_GONE_SINCE_3));
    index_names(arena, methods, names);
}

bool engine_may_have_property(struct arena *scratch, const struct godot_settings *settings,
                              const struct index *other_methods, struct str name)
{
    for (struct str verbs = STR("get set is"); verbs.len;) {
        struct str verb = str_split(&verbs, ' ');
        struct str accessor = str_format(scratch, "%.*s_%.*s", STR_ARG(verb), STR_ARG(name));

        if (engine_has_member(settings, accessor) ||
            index_has(other_methods, str_hash(accessor, 0)))
            return true;
    }
    return str_among(name, PROPERTIES_OF_VALUES);
}

/* No member of a class starts with a capital, so the other types share the members' index. */
bool engine_has_type(const struct godot_settings *settings, struct str name)
{
    return engine_has_member(settings, name) ||
           str_eq(engine_class_named(settings, name).name, name) ||
           (str_ends(name, STR("Array")) &&
            str_starts(name, settings->major < 4 ? STR("Pool") : STR("Packed")));
}

/*
 * The table has no constants. But each of a node's has an underscore, and those of the plainest
 * classes start with only a few words.
 */
bool engine_may_have_constant(const struct godot_settings *settings, struct str name,
                              struct str constant)
{
    struct str rest = constant;
    struct str first_word = str_split(&rest, '_');

    if (!is_capital(str_at(constant, 0)))
        return false;
    if (!rest.len)
        return engine_has_type(settings, constant);
    return !str_among(name, "Object RefCounted Reference Resource Node Node2D") ||
           str_among(first_word,
                     "AUTO BLEND CLIP CONNECT DEEP DUPLICATE FLAG INTERNAL NOTIFICATION "
                     "PAUSE PHYSICS PROCESS TEXTURE");
}

bool engine_class_is(const struct godot_settings *settings, struct str name, struct str base)
{
    while (name.len && !str_eq(name, base))
        name = engine_class_named(settings, name).base;
    return name.len;
}

bool engine_lists_members_of(const struct godot_settings *settings, struct str name)
{
    return engine_class_is(settings, name, STR("Node")) ||
           (settings->major >= 4 && str_among(name, "RefCounted Resource"));
}

bool engine_class_has(const struct godot_settings *settings, struct str name, struct str member,
                      bool is_signal)
{
    if (is_signal)
        return engine_signal_arguments(settings, name, member) >= 0;
    while (name.len) {
        struct engine_class found = engine_class_named(settings, name);

        for (struct str rest = found.methods; rest.len;)
            if (str_eq(str_split(&rest, ' '), member))
                return true;
        name = found.base;
    }
    return false;
}

int engine_signal_arguments(const struct godot_settings *settings, struct str name,
                            struct str signal)
{
    while (name.len) {
        struct engine_class found = engine_class_named(settings, name);

        for (size_t i = 0; found.signals.len; i++)
            if (str_eq(str_split(&found.signals, ' '), signal))
                return str_at(found.argument_counts, i) - '0';
        name = found.base;
    }
    return -1;
}

/* The first line starts with "# MAJOR.MINOR". */
bool engine_classes_are_current(const struct godot_settings *settings)
{
    struct str line = table_for(settings);
    int64_t minor;

    str_split(&line, '.');
    return str_to_int(str_split(&line, ' '), &minor) && settings->minor <= minor;
}

/*
 * Godot 4.2 renamed much of GraphEdit and GraphNode, which were experimental until then. The
 * plainest classes gain so little that a later version hardly explains a name that they lack.
 */
bool engine_class_is_current(const struct godot_settings *settings, struct str name)
{
    bool is_early = settings->major == 4 && settings->minor >= 0 && settings->minor < 2;

    if (!engine_classes_are_current(settings))
        return str_among(name, "Object RefCounted Resource Node");
    return !(is_early && str_among(name, "GraphEdit GraphNode"));
}
