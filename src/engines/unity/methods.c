/* The methods that events, animation clips and code call by name. */
#include "base/unicode.h"
#include "engines/unity/empty_fields.h"
#include "engines/unity/evidence.h"
#include "engines/unity/models.h"
#include "engines/unity/script.h"

/* What an event can call on any MonoBehaviour or ScriptableObject. */
#define INHERITED                                                                                \
    "set_enabled set_name set_tag set_useGUILayout set_runInEditMode set_hideFlags SendMessage " \
    "SendMessageUpwards BroadcastMessage CancelInvoke Invoke InvokeRepeating StartCoroutine "    \
    "StopCoroutine StopAllCoroutines SetDirty CompareTag GetComponent IsInvoking Destroy "       \
    "DestroyImmediate DestroyObject DontDestroyOnLoad print"
#define LEFT_OVER_OVERRIDE "but this override may be left over, and no longer apply"

static struct resolution found_method(const struct view *view, const struct file *script,
                                      const struct unity_member *member)
{
    struct definition definition = unity_member_definition(script->entry->path, member);
    const struct symbol *symbol = graph_lookup(view->graph, definition.key);

    while (symbol && !spans_equal(symbol->definition->span, member->span))
        symbol = symbol->next;
    if (!symbol) {
        struct symbol made = {arena_copy(view->arena, &definition, 1, sizeof definition), script,
                              script};

        symbol = arena_copy(view->arena, &made, 1, sizeof made);
    }
    return resolved_to(symbol);
}

static void trace_target(const struct view *view, const struct link *link,
                         struct unity_lineage *lineage)
{
    const struct unity_call *call = link->reference->detail;
    const struct symbol *symbol =
        graph_lookup(view->graph, (struct key){&unity_guids, .text = link->reference->key.scope});
    const struct file *file = symbol && !symbol->next ? symbol->asset : NULL;
    bool has_object;

    unity_trace_script(
        view, call->target ? unity_script_by_id(view, file, call->target, &has_object) : file,
        lineage);
}

bool unity_is_left_over_event(const struct view *view, const struct file *file,
                              const struct unity_object *holder, int64_t overridden,
                              struct str path)
{
    const struct file *script = unity_script_file(view, file, holder);
    struct unity_lineage lineage;
    bool has_object = true;

    if (overridden)
        script = unity_script_by_id(view, script, overridden, &has_object);
    unity_trace_script(view, script, &lineage);
    return !has_object || (path.len && lineage.reaches_engine &&
                           !unity_find_field(&lineage, str_split(&path, '.'), NULL));
}

bool unity_is_left_over_call(const struct view *view, const struct link *link)
{
    const struct unity_call *call = link->reference->detail;
    const struct unity_object *holder = &unity_document_of(view, link->from)->objects[call->object];

    return (call->is_override && !call->overridden) ||
           unity_is_left_over_event(view, link->from, holder, call->overridden,
                                    str_from(call->path));
}

static const char *doubt_about(const struct view *view, const struct unity_lineage *lineage,
                               const struct unity_call *call)
{
    for (size_t i = 0; i < lineage->count; i++)
        if (lineage->parts[i].type->is_partial)
            return "but the class is partial, so generated code may add it";
    if (unity_sight_of(view, lineage) == SIGHT_LIKELY)
        return "but a package may have another base class of the same name";
    if (call->is_override)
        return LEFT_OVER_OVERRIDE;
    return *call->path ? NULL : "but the event may be left over";
}

static struct explanation explain_miss(const struct view *view, const struct link *link,
                                       const struct unity_lineage *lineage, bool has_namesake)
{
    const struct unity_call *call = link->reference->detail;
    struct unity_type_in target = lineage->parts[0];
    struct str name = link->reference->key.text;
    const char *noun = str_starts(name, STR("set_")) ? "property setter" : "method";
    struct str signature =
        call->argument_type
            ? str_format(view->arena, " with one parameter of type %s", call->argument_type)
            : STR(" without parameters");

    return (struct explanation){
        .severity = has_namesake ? SEVERITY_WARNING : SEVERITY_ERROR,
        .message = str_format(
            view->arena, "the class '%s' has no %s '%.*s'%s, so this call does nothing",
            target.type->name.ptr, noun, STR_ARG(name), has_namesake ? signature.ptr : ""),
        .doubt = doubt_about(view, lineage, call),
        .cause = str_format(view->arena, "%s\n%.*s", target.file->entry->path.ptr, STR_ARG(name)),
        .help = STR("pick the function again in the event's inspector, or remove the call"),
        .has_known_cause = has_namesake,
        .related = {{target.file->entry->path, target.type->span, STR("the class")}},
    };
}

/*
 * The compiler leaves invisible characters out of a name, and in a script of another encoding we
 * take a wide space for a letter. So a declared name is compared by its ASCII characters too.
 */
static bool may_be_named(const struct unity_member *member, struct str name)
{
    size_t at = 0;

    for (const char *c = member->name; *c; c++) {
        if (*c == str_at(name, at))
            at++;
        else if (is_ascii((struct str){c, 1}))
            return false;
    }
    return at == name.len;
}

/* By custom, these are interfaces and type parameters: "IComparable", "T", "TValue". */
static bool may_stand_for_any(struct str type)
{
    return !type.len || str_is(type, "T") ||
           (is_one_of(type.ptr[0], "IT") && is_capital(str_at(type, 1))) ||
           str_among(type, "Int32 Single Boolean String Object object dynamic");
}

/* The engine converts no argument: an int fits neither a float nor an enum. */
static bool may_take_arguments(const struct unity_member *method, const struct unity_call *call)
{
    struct str type = str_from(method->text);

    if (call->parameter_count >= 0 && call->parameter_count != method->parameter_count)
        return false;
    if (!call->argument_type || may_stand_for_any(type))
        return true;
    if (strcmp(call->argument_type, ASSET_OR_OBJECT) == 0)
        return !str_among(type, "int float string bool");
    return str_is(type, call->argument_type);
}

/* Whoever drags a script from the list of the project's files is offered none of its methods. */
static struct resolution resolve_on_script_file(const struct view *view, const struct link *link)
{
    const struct unity_call *call = link->reference->detail;

    if (unity_is_left_over_call(view, link))
        return (struct resolution){LINK_IGNORED};
    return resolved_as(
        view, link, LINK_MISSING,
        &(struct explanation){
            .rule = RULE_TYPE_MISMATCH,
            .severity = SEVERITY_WARNING,
            .message = STR("this call's target is a script's file, so it can call none of the "
                           "script's methods"),
            .doubt = call->is_override ? LEFT_OVER_OVERRIDE : NULL,
            .help =
                STR("drag an object that has the script onto the call, and then pick the function"),
            .has_known_cause = true,
        });
}

/* The engine looks for the name together with the types of the arguments. */
static struct resolution resolve_method(const struct view *view, const struct link *link)
{
    const struct unity_call *call = link->reference->detail;
    struct str name = link->reference->key.text;
    struct unity_lineage lineage;
    struct unity_member_cursor cursor = {0};
    bool has_namesake = false;

    if (call->target == ID_OF_SCRIPT)
        return resolve_on_script_file(view, link);
    trace_target(view, link, &lineage);
    for (const struct unity_member *m; (m = unity_next_member(&lineage, &cursor));) {
        if (m->kind != UNITY_METHOD || !may_be_named(m, name))
            continue;
        if (may_take_arguments(m, call))
            return found_method(view, lineage.parts[cursor.part].file, m);
        has_namesake = true;
    }
    /* The compiler may read a script in the code page of its machine, and we read it as UTF-8. */
    if (!is_ascii(name) || str_among(name, INHERITED) || !lineage.count ||
        lineage.parts[0].type->is_doubtful)
        return (struct resolution){LINK_PROVIDED};
    if (unity_is_left_over_call(view, link))
        return (struct resolution){LINK_IGNORED};
    struct explanation why = explain_miss(view, link, &lineage, has_namesake);
    return unity_sight_of(view, &lineage) != SIGHT_PARTIAL
               ? resolved_as(view, link, LINK_MISSING, &why)
               : resolved_in_doubt(view, &why);
}

static bool list_methods(const struct view *view, const struct link *link, name_taker *take,
                         void *context)
{
    struct unity_lineage lineage;
    struct unity_member_cursor cursor = {0};

    trace_target(view, link, &lineage);
    for (const struct unity_member *m; (m = unity_next_member(&lineage, &cursor));)
        if (m->kind == UNITY_METHOD)
            take(context, str_from(m->name), NULL);
    return true;
}

static struct str label_call(const struct view *view, const struct link *link)
{
    const struct unity_call *call = link->reference->detail;
    const struct unity_document *document = unity_document_of(view, link->from);
    const struct unity_object *object = &document->objects[call->object];

    return unity_label_in(view->arena, document, object,
                          unity_script_name(view, link->from, object), call->path);
}

const struct space unity_methods = {
    .noun = "method",
    .missing_rule = RULE_UNDEFINED_ID,
    .is_inner = true,
    .resolve = resolve_method,
    .list_names = list_methods,
    .label = label_call,
};

/* The methods of every class that could be a component, by name. */
struct unity_receivers {
    struct map by_name;
    bool is_code_hidden;  /* some object's script is blank or could not be read */
    bool is_newly_hidden; /* by the change under --since */
};

struct receiver {
    const struct file *script;
    const struct unity_member *member; /* null while only its name is asked for */
    size_t count;
};

static void add_receivers(struct unity_receivers *receivers, const struct symbol *symbol)
{
    const struct unity_type *type = symbol->definition->detail;

    for (uint32_t i = 0; i < type->member_count; i++) {
        const struct unity_member *m = &type->members[i];
        struct receiver *receiver =
            m->kind == UNITY_METHOD ? map_get(&receivers->by_name, str_from(m->name)) : NULL;

        if (receiver)
            *receiver = (struct receiver){symbol->file, m, receiver->count + 1};
    }
}

static void ask_for_functions(const struct view *view, struct unity_receivers *receivers,
                              const struct file *clip)
{
    for (const struct link *link = clip->links; link; link = next_link(link)) {
        if (!link->reference || link->reference->key.space != &unity_animation_functions)
            continue;
        void **place = map_place(view->arena, &receivers->by_name, link->reference->key.text);
        if (!*place)
            *place = ARENA_NEW(view->arena, struct receiver);
    }
}

static bool hides_code(const struct unity_script *script)
{
    return !script || script->is_blank;
}

/* Whether the base shows code in a script that now shows none. */
static bool had_code(const struct view *view, const struct file *script)
{
    const struct file *former = view->graph->base ? graph_former_file(view->graph, script) : NULL;

    return former && !hides_code(unity_script_of(view, former));
}

static const struct unity_receivers *receivers_of(const struct view *view)
{
    struct evidence *e = view->cache;
    const struct graph *graph = view->graph;

    if (e->receivers)
        return e->receivers;
    e->receivers = ARENA_NEW(view->arena, struct unity_receivers);
    for (size_t i = 0; i < graph->readings.count; i++) {
        const struct reading *reading = graph->readings.items[i];

        if (reading->part == view->part && reading->role == UNITY_SCRIPT &&
            reading->file->is_named && hides_code(unity_script_of(view, reading->file))) {
            e->receivers->is_code_hidden = true;
            e->receivers->is_newly_hidden |= had_code(view, reading->file);
        }
        if (reading->file->kind & (KIND_ANIMATION | KIND_DATA | KIND_SCRIPT) ||
            unity_meta_of(view, reading->file))
            ask_for_functions(view, e->receivers, reading->file);
    }
    for (size_t i = 0; i < graph->symbols.count; i++)
        if (graph->symbols.items[i]->definition->key.space == &unity_classes)
            for (const struct symbol *s = graph->symbols.items[i]; s; s = s->next)
                add_receivers(e->receivers, s);
    return e->receivers;
}

/* A game often uses a model for its mesh alone, or for only some of its clips. */
static bool may_be_unplayed(const struct view *view, const struct link *link)
{
    const struct unity_meta *meta = unity_meta_of(view, link->from);

    return meta && (meta->importer->clips.count > 1 || !link->from->asset->is_reached);
}

static const char *how_to_mend(const struct link *link)
{
    if (link->from->kind == KIND_SCRIPT)
        return "write the method's present name with nameof(), which follows a rename";
    return link->from->scheme
               ? "change or remove the event in the Animation tab of the model's import settings"
               : "pick the function again in the Animation window, or remove the event";
}

static struct resolution resolve_unnamed_function(const struct view *view, const struct link *link)
{
    if (!link->from->is_named)
        return (struct resolution){LINK_IGNORED};
    return resolved_as(
        view, link, LINK_MISSING,
        &(struct explanation){
            .rule = RULE_EMPTY_REFERENCE,
            .severity = SEVERITY_WARNING,
            .message = STR(
                "this animation event names no function, so it logs an error each time it fires"),
            .help = str_from(how_to_mend(link)),
            .has_known_cause = true,
        });
}

/* Any script beside the animator may receive the event, and code can add one: any class counts. */
static struct resolution resolve_function(const struct view *view, const struct link *link)
{
    const struct unity_receivers *receivers = receivers_of(view);
    struct str name = link->reference->key.text;
    const struct receiver *receiver = map_get(&receivers->by_name, name);
    bool is_in_code = link->from->kind == KIND_SCRIPT;

    if (!name.len)
        return resolve_unnamed_function(view, link);
    if (receiver && receiver->count == 1)
        return found_method(view, receiver->script, receiver->member);
    if (!receiver || receiver->count || receivers->is_newly_hidden ||
        (!is_in_code && !file_subject(link->from)->is_named) || str_among(name, INHERITED))
        return (struct resolution){LINK_PROVIDED};
    struct explanation why = {
        .severity = SEVERITY_WARNING,
        .message = str_format(view->arena,
                              "no script in the project has a method '%.*s', so this %s has "
                              "no receiver, unless a package or a DLL has one",
                              STR_ARG(name), is_in_code ? "call" : "animation event"),
        .cause = name,
        .help = str_from(how_to_mend(link)),
        .has_known_cause = true,
    };
    return receivers->is_code_hidden || may_be_unplayed(view, link)
               ? resolved_in_doubt(view, &why)
               : resolved_as(view, link, LINK_MISSING, &why);
}

const struct space unity_animation_functions = {
    .noun = "method",
    .missing_rule = RULE_UNDEFINED_ID,
    .is_inner = true,
    .resolve = resolve_function,
};
