/* Follows a class to its other parts and to its bases, by the compiler's rules for names. */
#include "base/path.h"
#include "engines/unity/script.h"

enum {
    MOST_NAMESAKES = 256,
    MOST_PREFABS_SEARCHED = 200,
};

/* The file that the object's script or source prefab names, unless several claim the GUID. */
const struct file *unity_script_file(const struct view *view, const struct file *document,
                                     const struct unity_object *object)
{
    if (!object->source)
        return NULL;
    const struct symbol *symbol =
        graph_lookup(view->graph, view_facts(view, document)->references[object->source - 1].key);
    return symbol && !symbol->next ? symbol->asset : NULL;
}

/* An object of an instance has the id (the instance's XOR its own), less the sign. */
static const struct file *search_prefab(const struct view *view, const struct file *asset,
                                        int64_t id, bool *has_object, unsigned *searched)
{
    const struct unity_document *document = unity_document_of(view, asset);

    if (!document || document->is_binary || ++*searched > MOST_PREFABS_SEARCHED)
        return NULL;
    const struct unity_object *object = unity_object(document, id);
    if (object && object->source) {
        *has_object = true;
        return unity_script_file(view, asset, object);
    }
    for (size_t i = 0; i < document->instances.count && *searched < MOST_PREFABS_SEARCHED; i++) {
        const struct unity_object *instance = &document->objects[document->instances.items[i]];
        const struct file *script =
            instance->removes_objects
                ? NULL
                : search_prefab(view, unity_script_file(view, asset, instance),
                                (id ^ instance->id) & INT64_MAX, has_object, searched);

        if (*has_object)
            return script;
    }
    return NULL;
}

const struct file *unity_script_by_id(const struct view *view, const struct file *asset, int64_t id,
                                      bool *has_object)
{
    unsigned searched = 0;

    *has_object = false;
    return search_prefab(view, asset, id, has_object, &searched);
}

static const struct symbol *classes_named(const struct view *view, struct str name)
{
    return graph_lookup(view->graph, (struct key){&unity_classes, .text = name});
}

static bool take_last_name(struct str *dotted, struct str name)
{
    return str_take_suffix(dotted, name) && (!dotted->len || str_take_suffix(dotted, STR(".")));
}

/* Whether `inner` is the namespace or class `outer`, or lies in it. */
static bool is_within(struct str inner, struct str outer)
{
    return !outer.len ||
           (str_starts(inner, outer) && (inner.len == outer.len || inner.ptr[outer.len] == '.'));
}

/*
 * The compiler searches the scopes around a name from the inside out. In each it looks at the
 * scope's own classes, and then at those that its `using` directives import. These two give the
 * rank of those steps, of which the highest comes first.
 */
static size_t rank_of_member(struct str scope)
{
    return 2 * scope.len + 2;
}

static size_t rank_of_import(const struct unity_using *directive)
{
    return rank_of_member(str_from(directive->name_space)) - 1;
}

/* Inside `namespace Game`, `using Menus` may mean `Game.Menus`. */
static bool imports(const struct unity_using *directive, struct str scope)
{
    return take_last_name(&scope, str_from(directive->name)) &&
           is_within(str_from(directive->name_space), scope);
}

/* How a name leads to a class. The rank is 0 if it does not. */
struct match {
    struct unity_type_in class;
    size_t rank;
    bool is_guess;
};

static struct match match_class(const struct unity_type *user, struct str qualifier,
                                const struct symbol *symbol)
{
    struct match match = {{symbol->definition->detail, symbol->file}};
    struct str scope = match.class.type->scope;

    if (str_take_prefix(&qualifier, GLOBAL_NAMESPACE)) {
        match.rank = str_eq(scope, qualifier) ? SIZE_MAX : 0;
        return match;
    }
    if (qualifier.len && !take_last_name(&scope, qualifier))
        return match;
    struct str outside = scope;
    if (is_within(user->scope, scope) ||
        (take_last_name(&outside, user->name) && str_eq(outside, user->scope)))
        match.rank = rank_of_member(scope);
    for (uint32_t i = 0; i < user->script->using_count; i++) {
        const struct unity_using *directive = &user->script->usings[i];

        if (rank_of_import(directive) > match.rank && imports(directive, scope) &&
            is_within(user->scope, str_from(directive->name_space))) {
            match.rank = rank_of_import(directive);
            match.is_guess = directive->is_conditional;
        }
    }
    return match;
}

/* Whether the compiler first searches a namespace that a package or a DLL may add classes to. */
static bool may_be_hidden(const struct unity_type *user, size_t rank)
{
    struct str rest = user->scope;
    struct str outermost = str_split(&rest, '.');

    if (str_among(outermost, "UnityEngine UnityEditor TMPro") && rank < rank_of_member(outermost))
        return true;
    for (uint32_t i = 0; i < user->script->using_count; i++) {
        const struct unity_using *directive = &user->script->usings[i];

        /* UnityEngine itself has no component to derive from but MonoBehaviour. */
        if (rank_of_import(directive) > rank && strcmp(directive->name, "UnityEngine") != 0 &&
            is_within(user->scope, str_from(directive->name_space)))
            return true;
    }
    return false;
}

static struct match find_class(const struct view *view, const struct unity_type *user,
                               struct str qualifier, struct str name)
{
    struct match best = {0};
    size_t count = 0;
    bool is_ambiguous = false;

    for (const struct symbol *s = classes_named(view, name); s; s = s->next) {
        struct match match = match_class(user, qualifier, s);
        const struct unity_type *type = match.class.type;

        if (++count > MOST_NAMESAKES)
            return (struct match){0};
        if (type == user || !match.rank)
            continue;
        if (match.rank > best.rank) {
            best = match;
            is_ambiguous = false;
        } else if (match.rank == best.rank) {
            is_ambiguous |= !type->is_partial || !str_eq(type->scope, best.class.type->scope);
        }
    }
    best.is_guess |= best.rank && may_be_hidden(user, best.rank);
    return is_ambiguous ? (struct match){0} : best;
}

/* False if there is no room, which a class that derives from itself also comes to. */
static bool add_parts(const struct view *view, struct unity_type_in found,
                      struct unity_lineage *lineage)
{
    size_t count = 0;

    if (lineage->count == MOST_DECLARATIONS_OF_A_CLASS)
        return false;
    lineage->parts[lineage->count++] = found;
    for (const struct symbol *s = found.type->is_partial ? classes_named(view, found.type->name)
                                                         : NULL;
         s; s = s->next) {
        const struct unity_type *type = s->definition->detail;

        if (lineage->count == MOST_DECLARATIONS_OF_A_CLASS || ++count > MOST_NAMESAKES)
            return false;
        if (type != found.type && type->is_partial && str_eq(type->scope, found.type->scope))
            lineage->parts[lineage->count++] = (struct unity_type_in){type, s->file};
    }
    return true;
}

static bool derives_from_engine(const struct unity_type *type)
{
    struct str qualifier = type->base_qualifier;

    str_take_prefix(&qualifier, GLOBAL_NAMESPACE);
    return str_among(type->base, "MonoBehaviour ScriptableObject") &&
           (!qualifier.len || str_is(qualifier, "UnityEngine"));
}

static void trace(const struct view *view, struct match next, struct unity_lineage *lineage)
{
    lineage->count = 0;
    lineage->reaches_engine = lineage->is_guess = false;
    for (size_t first = 0; next.class.type && add_parts(view, next.class, lineage);
         first = lineage->count) {
        lineage->is_guess |= next.is_guess;
        next.class.type = NULL;
        /* One part names the base. The others may list interfaces only. */
        for (size_t i = first; i < lineage->count && !next.class.type; i++) {
            const struct unity_type *part = lineage->parts[i].type;

            next = find_class(view, part, part->base_qualifier, part->base);
            if (!next.class.type && derives_from_engine(part)) {
                lineage->reaches_engine = true;
                return;
            }
        }
    }
}

void unity_trace_script(const struct view *view, const struct file *script,
                        struct unity_lineage *lineage)
{
    const struct unity_script *facts = unity_script_of(view, script);

    unity_trace_type(view, (struct unity_type_in){facts ? facts->main : NULL, script}, lineage);
}

void unity_trace_type(const struct view *view, struct unity_type_in type,
                      struct unity_lineage *lineage)
{
    trace(view, (struct match){type}, lineage);
}

void unity_trace_name(const struct view *view, const struct unity_type *user, struct str written,
                      struct unity_lineage *lineage)
{
    size_t dot = str_find_last(written, '.');

    trace(view,
          dot == NOT_FOUND
              ? find_class(view, user, STR(""), written)
              : find_class(view, user, str_slice(written, 0, dot), str_skip(written, dot + 1)),
          lineage);
}

/*
 * Nothing but the editor's code sees the game's own assembly, and the game does not see the
 * editor's. Between two other assemblies, only a namespace shows that the class is the one meant.
 */
static enum unity_sight sight_of(const struct view *view, struct unity_type_in user,
                                 struct unity_type_in base)
{
    const struct entry *from = unity_assembly_folder(view, user.file);
    const struct entry *to = unity_assembly_folder(view, base.file);

    if (from == to)
        return SIGHT_WHOLE;
    if (!to || str_is(to->name, "Editor"))
        return SIGHT_PARTIAL;
    return !from || base.type->scope.len ? SIGHT_WHOLE : SIGHT_LIKELY;
}

enum unity_sight unity_sight_of(const struct view *view, const struct unity_lineage *lineage)
{
    enum unity_sight worst = lineage->reaches_engine ? SIGHT_WHOLE : SIGHT_PARTIAL;

    for (size_t i = 0; worst != SIGHT_PARTIAL && i < lineage->count; i++) {
        enum unity_sight sight =
            i ? sight_of(view, lineage->parts[i - 1], lineage->parts[i]) : worst;

        if (lineage->parts[i].type->is_doubtful)
            return SIGHT_PARTIAL;
        worst = sight < worst ? sight : worst;
    }
    return worst == SIGHT_WHOLE && lineage->is_guess ? SIGHT_LIKELY : worst;
}

const struct unity_member *unity_next_member(const struct unity_lineage *lineage,
                                             struct unity_member_cursor *cursor)
{
    for (; cursor->part < lineage->count; cursor->part++, cursor->next = 0)
        if (cursor->next < lineage->parts[cursor->part].type->member_count)
            return &lineage->parts[cursor->part].type->members[cursor->next++];
    return NULL;
}

const struct unity_member *unity_type_member(const struct unity_type *type,
                                             enum unity_member_kind kind, struct str name)
{
    for (uint32_t i = 0; i < type->member_count; i++) {
        const struct unity_member *member = &type->members[i];
        bool is_former = kind == UNITY_FIELD && member->kind == UNITY_FORMER_FIELD;

        if ((member->kind == kind || is_former) && member->name[0] == str_at(name, 0) &&
            str_is(name, member->name))
            return member;
    }
    return NULL;
}

const struct unity_member *unity_find_field(const struct unity_lineage *lineage, struct str name,
                                            struct unity_type_in *owner)
{
    for (size_t i = 0; i < lineage->count; i++) {
        const struct unity_member *field =
            unity_type_member(lineage->parts[i].type, UNITY_FIELD, name);

        if (field && owner)
            *owner = lineage->parts[i];
        if (field)
            return field;
    }
    return NULL;
}

bool unity_sees_class(const struct view *view, const struct file *script, struct str name)
{
    const struct facts *facts = view_facts(view, script);
    const struct symbol *s = classes_named(view, name);
    const struct unity_type *first = NULL;

    for (size_t i = 0; s && !first && i < facts->definition_count; i++)
        if (facts->definitions[i].key.space == &unity_classes)
            first = facts->definitions[i].detail;
    for (size_t count = 0; s && first && count < MOST_NAMESAKES; count++) {
        if (match_class(first, STR(""), s).rank)
            return true;
        s = s->next;
    }
    return false;
}

struct str unity_find_constant(const struct view *view, struct str owner, struct str name)
{
    struct str value = {0};
    size_t count = 0;

    for (const struct symbol *s = classes_named(view, owner); s; s = s->next) {
        const struct unity_type *type = s->definition->detail;
        const struct unity_member *member = unity_type_member(type, UNITY_CONSTANT, name);

        if (++count > MOST_NAMESAKES || (member && (value.ptr || type->is_doubtful)))
            return (struct str){0};
        if (member)
            value = str_from(member->text);
    }
    return value;
}
