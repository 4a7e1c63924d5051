/*
 * The parameters of an animator controller, and the transitions, states and blend trees that use
 * them. The editor leaves removed objects in the file, so only those that it can reach count.
 */
#include "engines/unity/names.h"

enum {
    CLASS_BLEND_TREE = 206,
    CLASS_STATE_TRANSITION = 1101,
    CLASS_STATE = 1102,
    CLASS_TRANSITION = 1109
};

static const struct space parameters = {
    .noun = "animator parameter", .missing_rule = RULE_UNDEFINED_ID, .is_inner = true};

const struct space unity_parameter_names = {
    .noun = "animator parameter", .missing_rule = RULE_UNDEFINED_ID, .is_inner = true};

#define ADD_OR_PICK "add the parameter in the Animator window, or pick another one there"

static const struct site condition = {.missing = SEVERITY_WARNING,
                                      .consequence = "so this condition does not work",
                                      .help = ADD_OR_PICK};
static const struct site input = {.missing = SEVERITY_WARNING, .help = ADD_OR_PICK};

struct part {
    int64_t class_id;
    struct str text;
    bool is_reached;
};

struct controller {
    struct reader *r;
    struct str text;
    struct index by_id;
    LIST(struct part *) reached;
};

/* Takes the text up to the end of the next line with `key` off `*rest`, and gives the value. */
static struct str take_value(struct str *rest, const char *key)
{
    size_t at = str_find(*rest, 0, str_from(key));

    *rest = at == NOT_FOUND ? STR("") : str_skip(*rest, at + strlen(key));
    return str_trim(str_split(rest, '\n'));
}

static struct str value_of(const struct part *part, const char *key)
{
    struct str rest = part->text;

    return take_value(&rest, key);
}

static void split_into_parts(struct controller *c)
{
    const struct str start = STR("\n--- !u!");

    for (size_t at = str_find(c->text, 0, start); at != NOT_FOUND;) {
        size_t end = str_find(c->text, at + 1, start);
        struct str rest = str_slice(c->text, at + start.len, end);
        struct str header = str_trim(str_split(&rest, '\n'));
        struct part *part = ARENA_NEW(c->r->arena, struct part);
        int64_t id;

        at = end;
        part->text = rest;
        if (!str_to_int(str_split(&header, ' '), &part->class_id) ||
            !str_to_int(str_skip(header, 1), &id))
            continue;
        *index_place(c->r->arena, &c->by_id, unity_id_hash(id), NULL, NULL) = part;
        part->is_reached = part->class_id == CLASS_ANIMATOR_CONTROLLER;
        if (part->is_reached)
            LIST_ADD(c->r->arena, &c->reached, part);
    }
}

static void follow_pointers(struct controller *c, struct str text)
{
    for (size_t at = 0; (at = str_find(text, at, STR("{fileID: "))) != NOT_FOUND; at++) {
        struct str guid;
        int64_t id;

        if (!scan_pointer(str_slice(text, at, at + SCAN_MARGIN), &id, &guid) || guid.len)
            continue;
        struct part *part = index_get(&c->by_id, unity_id_hash(id), NULL, NULL);
        if (part && !part->is_reached) {
            part->is_reached = true;
            LIST_ADD(c->r->arena, &c->reached, part);
        }
    }
}

static struct key key_of(struct controller *c, struct str written)
{
    return (struct key){&parameters, c->r->path, unity_scalar(c->r->arena, written)};
}

static void define_parameters(struct controller *c, struct str text)
{
    struct str rest = str_slice(text, str_find(text, 0, STR("m_AnimatorParameters:")),
                                str_find(text, 0, STR("m_AnimatorLayers:")));

    while (rest.len) {
        struct str name = take_value(&rest, "m_Name:");

        if (!name.len)
            continue;
        struct definition definition = {key_of(c, name), unity_span(c->text, name)};
        emit_definition(c->r, &definition);
        unity_define_name(c->r, &unity_parameter_names, definition.key.text, definition.span);
        unity_define_name(c->r, &unity_hashed_names, definition.key.text, definition.span);
    }
}

static void refer_to(struct controller *c, const struct site *site, struct str name)
{
    if (name.len)
        emit_reference(c->r, &(struct reference){site, key_of(c, name), unity_span(c->text, name)});
}

static void read_state(struct controller *c, const struct part *state)
{
    static const char *const keys[][2] = {
        {"m_SpeedParameterActive:", "m_SpeedParameter:"},
        {"m_MirrorParameterActive:", "m_MirrorParameter:"},
        {"m_CycleOffsetParameterActive:", "m_CycleOffsetParameter:"},
        {"m_TimeParameterActive:", "m_TimeParameter:"},
    };
    struct str name = value_of(state, "\n  m_Name:");
    struct str tag = value_of(state, "\n  m_Tag:");
    struct str decoded = unity_scalar(c->r->arena, name);

    unity_define_name(c->r, &unity_state_names, decoded, unity_span(c->text, name));
    unity_define_name(c->r, &unity_hashed_names, decoded, unity_span(c->text, name));
    unity_define_name(c->r, &unity_hashed_names, unity_scalar(c->r->arena, tag),
                      unity_span(c->text, tag));
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (str_is(value_of(state, keys[i][0]), "1"))
            refer_to(c, &input, value_of(state, keys[i][1]));
}

/* Type 0 blends along one parameter, and types 1 to 3 along two. */
static void read_blend_tree(struct controller *c, const struct part *tree)
{
    struct str type = value_of(tree, "m_BlendType:");

    if (str_among(type, "0 1 2 3"))
        refer_to(c, &input, value_of(tree, "m_BlendParameter:"));
    if (str_among(type, "1 2 3"))
        refer_to(c, &input, value_of(tree, "m_BlendParameterY:"));
}

static void read_part(struct controller *c, const struct part *part)
{
    if (part->class_id == CLASS_STATE)
        read_state(c, part);
    else if (part->class_id == CLASS_BLEND_TREE)
        read_blend_tree(c, part);
    else if ((part->class_id == CLASS_STATE_TRANSITION || part->class_id == CLASS_TRANSITION) &&
             !str_is(value_of(part, "m_Mute:"), "1"))
        for (struct str rest = part->text; rest.len;)
            refer_to(c, &condition, take_value(&rest, "m_ConditionEvent:"));
}

void unity_read_parameters(struct reader *r, struct str text)
{
    struct controller c = {r, text};

    split_into_parts(&c);
    if (c.reached.count != 1 ||
        !str_contains(c.reached.items[0]->text, STR("m_AnimatorParameters:")))
        return;
    define_parameters(&c, c.reached.items[0]->text);
    for (size_t i = 0; i < c.reached.count; i++) {
        follow_pointers(&c, c.reached.items[i]->text);
        read_part(&c, c.reached.items[i]);
    }
}
