/*
 * The string fields and the methods that hand a name on to SceneManager.LoadScene as it is. Scenes
 * and prefabs fill those in, and scene_names.c checks what they hold.
 */
#include "engines/unity/script.h"

enum {
    MOST_MEMBERS = 400,
    LONGEST_RELAY = 3 /* of methods that pass the name to each other */
};

struct search {
    struct csharp_context *context;
    const struct csharp_type *type;
    struct map carriers;
    str_list methods;
};

static struct str text_of(const struct search *s, const struct csharp_member *member)
{
    return str_slice(s->context->source, member->whole.start, member->whole.end);
}

/* Code that changes the name or looks into it may give some values a meaning of their own. */
static bool is_only_passed(struct code code, struct str name)
{
    for (size_t i = 2; i < code.count; i++) {
        const struct token *word = &code.tokens[i];

        if (word->type == TOKEN_WORD && str_eq(word->text, name) && !token_is(word - 1, ".") &&
            (is_one_of(token_sign(word + 1), "=!.") || token_is(word - 2, "switch") ||
             token_is(word - 2, "CanStreamedLevelBeLoaded") ||
             (token_sign(word + 1) == '+' && token_sign(word + 2) == '=')))
            return false;
    }
    return true;
}

static bool is_field_only_passed(const struct search *s, struct str name)
{
    bool is_field = false;

    for (size_t i = 0; i < s->type->members.count; i++) {
        const struct csharp_member *member = &s->type->members.items[i];

        if (str_eq(member->name, name))
            is_field = member->kind == MEMBER_FIELD && str_is(member->type, "string");
        else if (str_contains(text_of(s, member), name) &&
                 !is_only_passed(csharp_tokens(s->context->arena, s->context->source, member),
                                 name))
            return false;
    }
    return is_field;
}

static bool loads_scene(const struct search *s, const struct token *callee)
{
    if (token_is(callee - 1, "."))
        return unity_is_scene_loader(callee[-2].text, callee->text);
    return map_get(&s->carriers, callee->text);
}

/* Where the method declares a parameter or a variable of that name; null if it does not. */
static const struct token *find_declaration(struct code code, struct str name)
{
    for (size_t i = 2; i < code.count; i++)
        if (str_eq(code.tokens[i].text, name) && str_among(code.tokens[i - 1].text, "string var"))
            return &code.tokens[i];
    return NULL;
}

static void read_method(struct search *s, const struct csharp_member *method)
{
    struct arena *arena = s->context->arena;
    struct code code = csharp_tokens(arena, s->context->source, method);

    for (size_t i = 2; i + 3 < code.count; i++) {
        const struct token *callee = &code.tokens[i];
        struct str name = callee[2].text;

        if (!token_is(callee + 1, "(") || callee[2].type != TOKEN_WORD ||
            !is_one_of(token_sign(callee + 3), ",)") || callee->is_conditional ||
            !loads_scene(s, callee))
            continue;
        const struct token *declared = find_declaration(code, name);
        bool is_first_parameter =
            declared && declared - code.tokens > 2 && spans_equal(declared[-3].span, method->span);

        if (is_first_parameter && is_only_passed(code, name) &&
            map_add(arena, &s->carriers, method->name))
            LIST_ADD(arena, &s->methods, method->name);
        else if (!declared && !map_get(&s->carriers, name) && is_field_only_passed(s, name))
            map_add(arena, &s->carriers, name);
        return;
    }
}

static bool may_pass_on(const struct search *s, const struct csharp_member *member)
{
    struct str text = text_of(s, member);

    for (size_t i = 0; i < s->methods.count; i++)
        if (str_contains(text, s->methods.items[i]))
            return true;
    return unity_mentions_loader(text);
}

struct map unity_find_scene_carriers(struct csharp_context *context, const struct csharp_type *type)
{
    struct search s = {context, type};

    for (size_t round = 0, known = 0; round < LONGEST_RELAY && type->members.count <= MOST_MEMBERS;
         round++) {
        for (size_t i = 0; i < type->members.count; i++)
            if (type->members.items[i].kind == MEMBER_METHOD &&
                may_pass_on(&s, &type->members.items[i]))
                read_method(&s, &type->members.items[i]);
        if (s.methods.count == known)
            break;
        known = s.methods.count;
    }
    return s.carriers;
}
