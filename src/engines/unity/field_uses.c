/*
 * Whether a script's code counts on a field being set. The reader of scripts skips the bodies of
 * methods, and few fields are empty, so only the scripts that have one are read again here.
 */
#include "engines/unity/empty_fields.h"

/* A subclass may hide or override a method, unless it has none of that name. */
static bool may_be_replaced(const struct unity_lineage *lineage, struct unity_type_in part,
                            struct str method)
{
    for (size_t i = 0; !str_eq(lineage->parts[i].type->name, part.type->name); i++)
        if (unity_type_member(lineage->parts[i].type, UNITY_METHOD, method))
            return true;
    return false;
}

bool unity_is_sure_to_run(const struct unity_lineage *lineage, struct unity_type_in part,
                          const struct csharp_member *member)
{
    return !member->parameter_count &&
           str_among(member->name, "Awake OnEnable Start Update LateUpdate FixedUpdate") &&
           !may_be_replaced(lineage, part, member->name);
}

/* Any other attribute may be a library's, which fills the field in or marks it as optional. */
static bool has_only_plain_attributes(const struct csharp_member *member)
{
    for (size_t i = 0; i < member->attributes.count; i++)
        if (!str_among(member->attributes.items[i].name,
                       "SerializeField FormerlySerializedAs Header Space Tooltip Required NotNull"))
            return false;
    return true;
}

struct str unity_field_name_in_code(const char *saved)
{
    struct str name = str_from(saved);

    if (str_take_suffix(&name, STR(">k__BackingField")))
        str_take_prefix(&name, STR("<"));
    return name;
}

/* The type of a list's items; empty for any other type. */
static struct str item_type(struct str type)
{
    return str_take_suffix(&type, STR("[]")) ||
                   (str_take_prefix(&type, STR("List<")) && str_take_suffix(&type, STR(">")))
               ? type
               : STR("");
}

static bool may_hold_pointer(const struct unity_member *member)
{
    struct str type = str_from(member->text);

    if (item_type(type).len)
        type = item_type(type);
    return member->kind == UNITY_FIELD && !member->is_conditional && !str_ends(type, STR("]")) &&
           !str_ends(type, STR(">")) && !unity_is_plain_type(type);
}

void unity_list_pointer_fields(struct arena *arena, const struct unity_lineage *lineage,
                               struct unity_script_fields *script)
{
    struct unity_member_cursor cursor = {0};

    for (size_t i = 0; i < lineage->count; i++)
        if (lineage->parts[i].type->is_doubtful)
            return;
    for (const struct unity_member *m; (m = unity_next_member(lineage, &cursor));)
        if (may_hold_pointer(m))
            LIST_ADD(arena, &script->fields,
                     (struct unity_script_field){m, lineage->parts[cursor.part],
                                                 .use.is_list = item_type(str_from(m->text)).len});
}

struct grading {
    struct arena *arena;
    struct unity_script_fields *script;
    struct map uses; /* of the fields that are asked about, by their names in code */
    struct str source;
};

static bool mentions_a_field(const struct grading *g, struct str text)
{
    enum {
        MOST_SEARCHES = 16 /* past which taking the tokens is quicker */
    };

    for (size_t i = 0; i < g->script->fields.count; i++) {
        const struct unity_script_field *field = &g->script->fields.items[i];

        if (field->is_asked && (g->uses.index.count > MOST_SEARCHES ||
                                str_contains(text, unity_field_name_in_code(field->member->name))))
            return true;
    }
    return false;
}

static void grade_member(struct grading *g, const struct csharp_member *member, bool is_sure_to_run)
{
    struct field_use *declared = map_get(&g->uses, member->name);

    if (declared && !has_only_plain_attributes(member))
        declared->grade = USE_OPTIONAL;
    if (declared ||
        !mentions_a_field(g, str_slice(g->source, member->whole.start, member->whole.end)))
        return;
    csharp_grade_uses(g->arena, csharp_tokens(g->arena, g->source, member), is_sure_to_run,
                      &g->uses);
}

static bool is_overloaded(const struct csharp_type *type, const struct csharp_member *method)
{
    for (size_t i = 0; i < type->members.count; i++)
        if (&type->members.items[i] != method && str_eq(type->members.items[i].name, method->name))
            return true;
    return false;
}

/* The attribute `Conditional` leaves a method's calls out of most builds. */
static bool runs_when_called(const struct unity_lineage *lineage, struct unity_type_in part,
                             const struct csharp_type *type, const struct csharp_member *method)
{
    return !csharp_attribute(&method->attributes, "Conditional") && !is_overloaded(type, method) &&
           !may_be_replaced(lineage, part, method->name);
}

/* For each member: whether the engine calls it, or a member that is sure to run always does. */
static const bool *find_sure_to_run(const struct grading *g, const struct unity_lineage *lineage,
                                    struct unity_type_in part, const struct csharp_type *type)
{
    enum {
        MOST_MEMBERS = 400 /* of a class in which calls are followed */
    };
    bool *is_sure = ARENA_ARRAY(g->arena, bool, type->members.count);
    struct map called = {0};

    for (size_t known = SIZE_MAX; !type->outer && known != called.index.count;) {
        known = called.index.count;
        for (size_t i = 0; i < type->members.count; i++) {
            const struct csharp_member *member = &type->members.items[i];

            if (is_sure[i] || member->kind != MEMBER_METHOD)
                continue;
            is_sure[i] =
                unity_is_sure_to_run(lineage, part, member) ||
                (map_get(&called, member->name) && runs_when_called(lineage, part, type, member));
            if (is_sure[i] && type->members.count <= MOST_MEMBERS)
                csharp_list_sure_calls(g->arena, csharp_tokens(g->arena, g->source, member),
                                       &called);
        }
    }
    return is_sure;
}

static bool lies_in(const struct csharp_type *type, const struct unity_type *outer)
{
    while (type && !spans_equal(type->span, outer->span))
        type = type->outer;
    return type;
}

static void grade_part(const struct view *view, struct grading *g,
                       const struct unity_lineage *lineage, struct unity_type_in part)
{
    g->source = content_text(g->arena, view->graph->tree, part.file->entry);
    if (!mentions_a_field(g, g->source))
        return;
    struct csharp_file file = csharp_parse(g->arena, g->source);

    for (size_t i = 0; i < file.types.count; i++) {
        const struct csharp_type *type = file.types.items[i];

        if (!lies_in(type, part.type))
            continue;
        const bool *is_sure_to_run = find_sure_to_run(g, lineage, part, type);
        for (size_t k = 0; k < type->members.count; k++)
            grade_member(g, &type->members.items[k], is_sure_to_run[k]);
    }
    for (size_t i = 0; i < g->script->fields.count; i++) {
        struct unity_script_field *field = &g->script->fields.items[i];

        if (field->use.grade > field->grade_so_far)
            field->user = part.file;
        field->grade_so_far = field->use.grade;
    }
}

/* A base knows nothing of its heirs' fields. The parts of one class share its name. */
static bool can_see_a_field(const struct unity_lineage *lineage, size_t part,
                            const struct unity_script_fields *script)
{
    for (size_t i = 0; i < script->fields.count; i++)
        for (size_t k = part; script->fields.items[i].is_asked && k < lineage->count; k++)
            if (str_eq(lineage->parts[k].type->name, script->fields.items[i].owner.type->name))
                return true;
    return false;
}

void unity_grade_fields(const struct view *view, struct arena *scratch,
                        const struct unity_lineage *lineage, struct unity_script_fields *script)
{
    struct grading g = {scratch, script};

    for (size_t i = 0; i < script->fields.count; i++) {
        struct unity_script_field *field = &script->fields.items[i];

        if (field->is_asked)
            *map_place(scratch, &g.uses, unity_field_name_in_code(field->member->name)) =
                &field->use;
    }
    for (size_t i = 0; i < lineage->count && can_see_a_field(lineage, i, script); i++)
        grade_part(view, &g, lineage, lineage->parts[i]);
}
