/* Which components a script fetches from its own object, and whether it counts on finding them. */
#include "engines/unity/fetches.h"

enum {
    MOST_TYPES = 64,  /* that are kept of one file */
    MOST_HOLDERS = 8, /* variables that are followed for one type */
};

/* The last part of the name in `<Game.Door>` or `(typeof(Door)`, at the start of `rest`. */
static struct str type_argument(struct str rest)
{
    size_t end = 0;

    if (!str_take_prefix(&rest, STR("<")) && !str_take_prefix(&rest, STR("(typeof(")))
        return STR("");
    while (end < LONGEST_FIELD && (is_word_byte(str_at(rest, end)) || str_at(rest, end) == '.'))
        end++;
    return is_one_of(str_at(rest, end), ">)") ? str_last_word(str_slice(rest, 0, end)) : STR("");
}

/* Whether a call that comes after this text is made on the script's own object. */
static bool is_on_own_object(struct str before)
{
    for (before = str_trim(before); str_take_suffix(&before, STR("."));) {
        struct str receiver = str_last_word(before = str_trim(before));

        if (!str_among(receiver, "this base gameObject transform"))
            return false;
        before = str_trim(str_slice(before, 0, before.len - receiver.len));
    }
    return true;
}

static bool has_type(const str_list *types, struct str type)
{
    for (size_t i = 0; i < types->count; i++)
        if (str_eq(types->items[i], type))
            return true;
    return false;
}

bool unity_fetches(const struct unity_script *script, struct str type)
{
    return has_type(&script->fetched, type);
}

str_list unity_read_fetches(struct reader *r, struct str text, struct unity_script *script)
{
    const struct str noun = STR("Component");
    str_list added_elsewhere = {0};

    for (size_t at = 0; (at = str_find(text, at, noun)) != NOT_FOUND; at += noun.len) {
        struct str before = str_slice(text, at > LONGEST_FIELD ? at - LONGEST_FIELD : 0, at);
        struct str type = type_argument(str_skip(text, at + noun.len));
        struct str verb = type.len ? str_last_word(before) : STR("");
        bool is_added = str_ends(verb, STR("Add"));
        bool is_own = verb.len && is_on_own_object(str_slice(before, 0, before.len - verb.len));
        str_list *own = is_added ? &script->added : &script->fetched;

        if (is_added && (!is_own || own->count == MOST_TYPES))
            LIST_ADD(r->arena, &added_elsewhere, type);
        else if (is_own && (is_added || str_among(verb, "Get Require")) &&
                 own->count < MOST_TYPES && !has_type(own, type))
            LIST_ADD(r->keep, own, str_copy(r->keep, type));
    }
    return added_elsewhere;
}

static struct unity_fetch make_fetch(const struct view *view, struct str type,
                                     struct unity_type_in owner)
{
    struct unity_script_field field = {&(struct unity_member){.text = type.ptr}, owner};

    return (struct unity_fetch){type, owner, unity_sort_of_field(view, &field)};
}

unity_fetch_list unity_list_fetches(const struct view *view, struct arena *arena,
                                    const struct unity_lineage *lineage)
{
    unity_fetch_list fetches = {0};
    struct map seen = {0};

    for (size_t i = 0; i < lineage->count; i++) {
        const str_list *types = &lineage->parts[i].type->script->fetched;

        if (lineage->parts[i].type->is_doubtful)
            return (unity_fetch_list){0};
        for (size_t k = 0; k < types->count; k++)
            if (map_add(arena, &seen, types->items[k]))
                LIST_ADD(arena, &fetches, make_fetch(view, types->items[k], lineage->parts[i]));
    }
    return fetches;
}

struct grading {
    const struct view *view;
    const struct unity_lineage *lineage;
    struct unity_fetch *fetch;
    struct arena arena;
    struct unity_type_in part;
    struct str source; /* of that part */
    size_t holders;
};

static void raise_grade(struct grading *g, enum use_grade grade, struct span span)
{
    if (grade == USE_OPTIONAL || grade <= g->fetch->grade)
        return;
    g->fetch->grade = grade;
    g->fetch->place = (struct related){g->part.file->entry->path, span, STR("where it is needed")};
}

/* A variable that is set to the component is graded like a field that an object leaves empty. */
static enum use_grade grade_holder(struct grading *g, const struct token *name)
{
    struct unity_member member = {str_copy(&g->arena, name->text).ptr};
    struct unity_script_fields script = {0};

    if (g->holders++ >= MOST_HOLDERS)
        return USE_OPTIONAL;
    LIST_ADD(&g->arena, &script.fields,
             (struct unity_script_field){&member, g->part, true, {.assignment = name->span}});
    unity_grade_fields(g->view, &g->arena, g->lineage, &script);
    /* Another class may use a variable that this one only sets. */
    return script.fields.items[0].use.grade ? script.fields.items[0].use.grade : USE_PASSED;
}

/* Of the value of `GetComponent<T>()`, which starts at `call` and has `after` behind it. */
static enum use_grade grade_value(struct grading *g, struct code member, const struct token *call,
                                  const struct token *after)
{
    const struct token *start = call;

    while (start - member.tokens > 3 && token_sign(start - 1) == '.')
        start -= 2;
    if (token_sign(after) == '.')
        return str_contains(after[1].text, STR("Null")) ? USE_OPTIONAL : USE_AT_START;
    if (token_sign(after) == ';' && token_sign(start - 1) == '=' && start[-2].type == TOKEN_WORD)
        return grade_holder(g, start - 2);
    return unity_is_guarded(call) || is_one_of(token_sign(after), "?&|") ||
                   token_sign(start - 1) == '!' || token_is(start - 2, "if")
               ? USE_OPTIONAL
               : USE_PASSED;
}

static void grade_member(struct grading *g, struct code member, bool is_sure_to_run)
{
    for (size_t i = 2; i + 5 < member.count; i++) {
        const struct token *call = &member.tokens[i];

        if (!token_is(call, "GetComponent") || token_sign(call + 1) != '<' ||
            !str_eq(call[2].text, g->fetch->type) || token_sign(call + 3) != '>' ||
            !is_on_own_object(str_slice(g->source, member.tokens->span.start, call->span.start)))
            continue;
        enum use_grade grade = grade_value(g, member, call, call + 6);

        if (grade > USE_PASSED && grade != USE_OPTIONAL &&
            !(is_sure_to_run && csharp_always_runs(member, call)))
            grade = USE_PASSED;
        raise_grade(g, grade, call[2].span);
    }
}

static bool is_required(struct grading *g, const struct csharp_type *type)
{
    return csharp_attribute(&type->attributes, "RequireComponent") &&
           str_contains(str_slice(g->source, 0, type->span.start),
                        str_format(&g->arena, "typeof(%.*s)", STR_ARG(g->fetch->type)));
}

static void grade_part(struct grading *g)
{
    g->source = content_text(&g->arena, g->view->graph->tree, g->part.file->entry);
    struct csharp_file file = csharp_parse(&g->arena, g->source);

    for (size_t i = 0; i < file.types.count; i++) {
        const struct csharp_type *type = file.types.items[i];

        if (!spans_equal(type->span, g->part.type->span))
            continue;
        for (size_t k = 0; k < type->members.count; k++) {
            const struct csharp_member *member = &type->members.items[k];

            if (str_contains(str_slice(g->source, member->whole.start, member->whole.end),
                             g->fetch->type))
                grade_member(g, csharp_tokens(&g->arena, g->source, member),
                             unity_is_sure_to_run(g->lineage, g->part, member));
        }
        if (is_required(g, type))
            raise_grade(g, USE_PASSED, type->span);
    }
}

void unity_grade_fetch(const struct view *view, const struct unity_lineage *lineage,
                       struct unity_fetch *fetch)
{
    struct grading g = {view, lineage, fetch};

    for (size_t i = 0; i < lineage->count; i++) {
        g.part = lineage->parts[i];
        if (unity_fetches(g.part.type->script, fetch->type))
            grade_part(&g);
    }
    fetch->is_graded = true;
    arena_free(&g.arena);
}
