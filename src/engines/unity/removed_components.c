/*
 * Under --since: a component that the change takes off an object, while a script on that object
 * still fetches it. A full check says nothing, since any code or instance may add a component.
 */
#include "engines/unity/empty_fields.h"

enum {
    MOST_STEPS = 1000000, /* objects that are compared with a removed one, in one document */
    MOST_SEARCHES = 1000  /* of a script's code for a type */
};

struct removal {
    struct unity_place then; /* the component in the base */
    struct unity_place now;  /* its GameObject today */
    struct str type;
    size_t steps, searches;
};

/* The class that code names: the engine's own, a script's, or a common one of Unity's packages. */
static struct str type_of(const struct view *view, struct unity_place place)
{
    return strcmp(place.object->type, "MonoBehaviour") == 0
               ? unity_script_name(view, place.file, place.object)
               : str_from(place.object->type);
}

/* Code often asks for the base of the engine's colliders and renderers. */
static bool answers_to(struct str type, struct str asked)
{
    return str_eq(type, asked) ||
           (str_among(asked, "Collider Collider2D Renderer") && str_ends(type, asked));
}

static bool is_component_of(const struct unity_object *object, const struct unity_object *owner)
{
    return object->owner == owner->id && strcmp(object->type, "GameObject") != 0;
}

/* A script whose class or bases we do not know may be of any class. */
static bool may_answer(const struct view *view, struct unity_place place, struct str asked,
                       bool is_script)
{
    struct unity_lineage lineage;

    if (answers_to(type_of(view, place), asked))
        return true;
    if (!is_script || !place.object->source)
        return false;
    unity_trace_script(view, unity_script_file(view, place.file, place.object), &lineage);
    for (size_t i = 0; i < lineage.count; i++)
        if (str_eq(lineage.parts[i].type->name, asked))
            return true;
    return !lineage.reaches_engine;
}

static bool still_has(const struct view *view, struct removal *r, struct str asked)
{
    struct unity_place other = r->now;

    for (uint32_t i = 0; i < other.document->object_count; i++) {
        other.object = &other.document->objects[i];
        if (r->steps++ > MOST_STEPS || (is_component_of(other.object, r->now.object) &&
                                        may_answer(view, other, asked, r->then.object->source)))
            return true;
    }
    return false;
}

/* The type in `GetComponent<T>()` on the script's own object, or in `RequireComponent(typeof(T))`.
 */
static const struct token *type_needed_at(const struct token *word)
{
    if (token_is(word, "RequireComponent") && token_is(word + 1, "(") &&
        token_is(word + 2, "typeof") && token_is(word + 3, "("))
        return word + 4;
    if (!token_is(word, "GetComponent") || !token_is(word + 1, "<") || word[2].type != TOKEN_WORD ||
        !token_is(word + 3, ">") || unity_is_guarded(word))
        return NULL;
    bool is_own = !token_is(word - 1, ".") ||
                  (str_among(word[-2].text, "this gameObject") && !token_is(word - 3, "."));
    return is_own ? word + 2 : NULL;
}

/* Where the script needs the component; unset if it does not, or if it adds components itself. */
static struct span find_need(const struct view *view, struct removal *r, const struct file *script)
{
    enum {
        FURTHEST_LOOK_BACK = 3
    };
    struct arena scratch = {0};
    struct str text = content_text(&scratch, view->graph->tree, script->entry);
    struct code code = str_contains(text, STR("AddComponent"))
                           ? (struct code){0}
                           : code_scan(&scratch, text, LANGUAGE_CSHARP);
    struct span need = {0};

    for (size_t i = 0; i < code.count && !span_is_set(need); i++) {
        const struct token *word = &code.tokens[i];
        const struct token *type = i >= FURTHEST_LOOK_BACK || token_is(word, "RequireComponent")
                                       ? type_needed_at(word)
                                       : NULL;

        if (type && answers_to(r->type, type->text) && !still_has(view, r, type->text))
            need = type->span;
    }
    arena_free(&scratch);
    return need;
}

static void report(const struct view *view, const struct removal *r, struct unity_place user,
                   struct related need)
{
    struct str class = unity_script_name(view, user.file, user.object);
    struct finding finding = {
        .rule = RULE_EMPTY_REFERENCE,
        .path = user.file->entry->path,
        .span = unity_object_span(user.object),
        .target = str_copy(view->arena, r->type),
        .cause = str_format(view->arena, "%.*s %.*s", STR_ARG(class), STR_ARG(r->type)),
        .label = unity_label_in(view->arena, user.document, user.object, class, NULL),
        .message =
            str_format(view->arena, "this change removes the object's %.*s, which '%.*s' needs",
                       STR_ARG(r->type), STR_ARG(class)),
        .help = STR("add the component again, or let the script do without it"),
    };

    finding_relate(view->arena, &finding, need);
    view_report(view, &finding);
}

static void check_user(const struct view *view, struct removal *r, struct unity_place user)
{
    struct unity_lineage lineage;

    unity_trace_script(view, unity_script_file(view, user.file, user.object), &lineage);
    for (size_t i = 0; i < lineage.count && r->searches++ < MOST_SEARCHES; i++) {
        const struct file *script = lineage.parts[i].file;
        struct span need = find_need(view, r, script);

        if (span_is_set(need)) {
            report(view, r, user,
                   (struct related){script->entry->path, need, STR("where it is needed")});
            return;
        }
    }
}

void unity_check_removed_components(const struct view *view, struct unity_place now,
                                    struct unity_place then)
{
    struct removal r = {then, now};

    for (uint32_t i = 0; i < then.document->object_count; i++) {
        r.then.object = &then.document->objects[i];
        if (!r.then.object->owner || unity_object(now.document, r.then.object->id))
            continue;
        r.now.object = unity_object(now.document, r.then.object->owner);
        /* The rest of an instance's components are in its prefab. */
        if (!r.now.object || r.now.object->owner || strcmp(r.now.object->type, "GameObject") != 0)
            continue;
        r.type = type_of(view->graph->base->views[view->part], r.then);
        for (uint32_t k = 0; r.type.len && k < now.document->object_count && r.steps++ < MOST_STEPS;
             k++) {
            now.object = &now.document->objects[k];
            if (now.object->source && is_component_of(now.object, r.now.object))
                check_user(view, &r, now);
        }
    }
}
