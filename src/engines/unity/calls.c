/* Reads the calls of events and of animation clips. methods.c resolves them. */
#include "engines/unity/calls.h"

#include <inttypes.h>

#include "base/path.h"
#include "engines/unity/script.h"

#define CALLS STR(".m_PersistentCalls.")

static const struct site by_name = {"method"};

struct pending_call {
    struct reference reference;
    struct unity_call call;
    struct unity_pointer target;
    struct str place;     /* of an override: the key in `overridden_targets` */
    struct str own_class; /* of the target, if it is in no package */
};

/* The pointer after the last `key` in the few lines above a token. */
static bool find_pointer_above(struct str above, struct str key, struct unity_pointer *pointer)
{
    enum {
        LINES_ABOVE = 6
    };
    struct str whole = above;

    for (int i = 0; i < LINES_ABOVE && above.len; i++) {
        struct str line = scan_take_last_line(&above);

        str_take_prefix(&line, STR("- "));
        if (str_starts(line, key))
            return scan_pointer(str_skip(whole, (size_t)(line.ptr - whole.ptr) + key.len),
                                &pointer->id, &pointer->guid);
    }
    return false;
}

int64_t unity_overridden_id(const struct scan_token *token)
{
    struct unity_pointer target;

    return find_pointer_above(token->above, STR("target: "), &target) ? target.id : 0;
}

/* The value of `key`, among the lines that follow in the same item. */
static struct str value_below(struct str below, struct str key)
{
    while (str_starts(below, STR("   "))) {
        struct str line = str_trim(str_split(&below, '\n'));

        if (str_starts(line, STR("- ")))
            break;
        if (str_take_prefix(&line, key))
            return line;
    }
    return STR("");
}

static char setting_below(struct str below, struct str key)
{
    return str_at(value_below(below, key), 0);
}

/* A value that the editor has wrapped, or that the token's margin has cut, is passed over. */
static void keep_string_argument(struct reader *r, const struct scan_token *token,
                                 struct unity_call *call)
{
    struct str value = value_below(token->below, STR("m_StringArgument: "));
    struct str rest = str_skip(token->below, unity_span(token->below, value).end);

    if (!value.len || !str_starts(str_trim_start(rest), STR("m_BoolArgument")))
        return;
    size_t start = (size_t)token->offset + (size_t)(value.ptr - token->text.ptr);
    call->string = str_copy(r->keep, unity_scalar(r->arena, value)).ptr;
    call->string_span = span_of(start, start + value.len);
}

static struct pending_call *add_pending(struct reader *r, struct unity_calls *calls,
                                        struct reference reference)
{
    struct pending_call *pending = ARENA_NEW(r->arena, struct pending_call);

    pending->reference = reference;
    LIST_ADD(r->arena, &calls->calls, pending);
    return pending;
}

static struct str place_of(struct reader *r, const struct scan_token *token, uint32_t object,
                           struct str path)
{
    return str_format(r->arena, "%" PRIu32 " %" PRId64 " %.*s", object, unity_overridden_id(token),
                      STR_ARG(str_slice(path, 0, str_find_last(path, '.'))));
}

static const char *argument_type(char mode)
{
    static const char *const from_mode_2[] = {ASSET_OR_OBJECT, "int", "float", "string", "bool"};

    return mode >= '2' && mode <= '6' ? from_mode_2[mode - '2'] : NULL;
}

/* Since 2020 the editor notes the class that has the method, in the line above the method's. */
static struct str own_class_above(struct str above)
{
    for (int i = 0; i < 2; i++) {
        struct str line = scan_take_last_line(&above);

        if (str_take_prefix(&line, STR("m_TargetAssemblyTypeName: ")) &&
            str_take_suffix(&line, STR(", Assembly-CSharp")))
            return line;
    }
    return STR("");
}

void unity_add_call(struct reader *r, struct unity_calls *calls, const struct scan_token *token,
                    uint32_t object, struct str path)
{
    bool is_override = token->sort == SCAN_OVERRIDDEN_CALL;
    char mode = (char)(is_override ? 0 : setting_below(token->below, STR("m_Mode: ")));
    struct unity_pointer target = {0};

    /* State 0 is "Off". */
    if (!is_override && (setting_below(token->below, STR("m_CallState: ")) == '0' ||
                         !find_pointer_above(token->above, STR("m_Target: "), &target)))
        return;
    struct str name = unity_scalar(r->arena, str_copy(r->arena, token->text));
    struct pending_call *pending = add_pending(
        r, calls, (struct reference){&by_name, {&unity_methods, .text = name}, scan_span(token)});
    pending->target = (struct unity_pointer){target.id, str_lower(r->arena, target.guid)};
    pending->own_class = str_copy(r->arena, own_class_above(token->above));
    pending->place = is_override ? place_of(r, token, object, path) : STR("");
    /* In mode 0 the event passes its own arguments, in mode 1 none, and in the others one. */
    pending->call = (struct unity_call){
        .object = object,
        .path = str_copy(r->keep, str_slice(path, 0, str_find(path, 0, CALLS))).ptr,
        .parameter_count = mode > '0' ? mode != '1' : -1,
        .overridden = is_override ? unity_overridden_id(token) : 0,
        .argument_type = argument_type(mode),
        .is_override = is_override,
    };
    if (mode == '5')
        keep_string_argument(r, token, &pending->call);
}

void unity_add_overridden_target(struct reader *r, struct unity_calls *calls,
                                 const struct scan_token *token, uint32_t object, struct str path)
{
    if (!str_ends(path, UNITY_CALL_TARGET))
        return;
    struct unity_pointer target = {token->id, str_lower(r->arena, token->text)};
    *map_place(r->arena, &calls->overridden_targets, place_of(r, token, object, path)) =
        arena_copy(r->arena, &target, 1, sizeof target);
}

struct reference unity_animation_event(struct reader *r, struct str written, struct str below)
{
    static const struct site optional = {"method", .is_mention = true};

    /* Option 1 is "DontRequireReceiver". */
    return (struct reference){
        setting_below(below, STR("messageOptions: ")) == '1' ? &optional : &by_name,
        {&unity_animation_functions, .text = unity_scalar(r->arena, str_copy(r->arena, written))},
    };
}

void unity_add_animation_event(struct reader *r, struct unity_calls *calls,
                               const struct scan_token *token)
{
    struct reference event = unity_animation_event(r, token->text, token->below);

    event.span = scan_span(token);
    add_pending(r, calls, event);
}

void unity_add_stripped_source(struct reader *r, struct unity_calls *calls, int64_t id,
                               const struct scan_token *token)
{
    struct unity_pointer source = {token->id, str_lower(r->arena, token->text)};

    *index_place(r->arena, &calls->stripped_sources, unity_id_hash(id), NULL, NULL) =
        arena_copy(r->arena, &source, 1, sizeof source);
}

void unity_list_own_targets(const struct unity_calls *calls, class_taker *take, void *context)
{
    for (size_t i = 0; i < calls->calls.count; i++) {
        const struct pending_call *pending = calls->calls.items[i];

        if (pending->own_class.len && pending->target.id && !pending->target.guid.len)
            take(context, pending->target.id, pending->own_class);
    }
}

static struct resolution resolve_target(const struct view *view, const struct link *link)
{
    struct str name = link->reference->written;

    if (!link->reference->detail)
        return (struct resolution){LINK_FOUND};
    return resolved_in_doubt(view,
                             &(struct explanation){
                                 .message = str_format(view->arena, UNITY_NO_TARGET, STR_ARG(name)),
                                 .help = STR(UNITY_SET_TARGET),
                                 .has_known_cause = true,
                             });
}

const struct space unity_call_targets = {.noun = "target",
                                         .missing_rule = RULE_EMPTY_REFERENCE,
                                         .is_inner = true,
                                         .resolve = resolve_target,
                                         .list_names = unity_list_no_names};

/*
 * A prefab often leaves the target for its instances to fill in, which empty_targets.c looks into.
 */
static void refer_to_target(struct reader *r, const struct unity_document *document,
                            const struct pending_call *pending)
{
    static const struct site site = {.missing = SEVERITY_WARNING};
    struct str name = pending->reference.key.text;

    if (pending->call.is_override || r->inner_names || !path_has_extension(r->path, ".prefab"))
        return;
    emit_reference(r, &(struct reference){
                          .site = &site,
                          .key = {&unity_call_targets,
                                  .text = str_format(r->arena, "%" PRId64 " %s %.*s",
                                                     document->objects[pending->call.object].id,
                                                     pending->call.path, STR_ARG(name))},
                          .span = pending->reference.span,
                          .written = name,
                          .detail = pending->target.id ? NULL
                                                       : arena_copy(r->keep, &pending->call, 1,
                                                                    sizeof pending->call),
                      });
}

static void report_no_target(struct reader *r, const struct unity_document *document,
                             const struct pending_call *pending)
{
    struct str name = pending->reference.key.text;

    if (pending->call.is_override || !path_has_extension(r->path, ".unity"))
        return;
    emit_finding(
        r, &(struct finding){
               .rule = RULE_UNDEFINED_ID,
               .severity = SEVERITY_WARNING,
               .span = pending->reference.span,
               .target = name,
               .label = unity_label_in(r->arena, document, &document->objects[pending->call.object],
                                       STR(""), pending->call.path),
               .message = str_format(r->arena, UNITY_NO_TARGET, STR_ARG(name)),
               .help = STR(UNITY_SET_TARGET),
           });
}

void unity_emit_calls(struct reader *r, const struct unity_calls *calls,
                      const struct unity_document *document, script_guid_getter *guid_of,
                      const void *context)
{
    for (size_t i = 0; i < calls->calls.count; i++) {
        struct pending_call *pending = calls->calls.items[i];
        struct reference *reference = &pending->reference;
        const struct unity_pointer *target =
            pending->call.is_override ? map_get(&calls->overridden_targets, pending->place)
                                      : &pending->target;

        if (reference->key.space != &unity_methods) {
            emit_reference(r, reference);
            continue;
        }
        /* A row with no method is blank, unless its target had none to offer. */
        if (!target ||
            (!reference->key.text.len && (target->id != ID_OF_SCRIPT || !target->guid.len)))
            continue;
        refer_to_target(r, document, pending);
        /* A stripped object's own m_Script may be out of date, so the prefab is asked. */
        const struct unity_pointer *source =
            index_get(&calls->stripped_sources, unity_id_hash(target->id), NULL, NULL);
        if (source && !target->guid.len)
            target = source;
        const struct unity_object *object = unity_object(document, target->id);
        if (!target->id)
            report_no_target(r, document, pending);
        else if (target->guid.len)
            reference->key.scope = target->guid;
        else if (object && object->source)
            reference->key.scope = guid_of(context, object->source);
        if (!reference->key.scope.len)
            continue;
        pending->call.target = target->guid.len ? target->id : 0;
        reference->key.scope = str_lower(r->arena, reference->key.scope);
        reference->detail = arena_copy(r->keep, &pending->call, 1, sizeof pending->call);
        emit_reference(r, reference);
    }
}
