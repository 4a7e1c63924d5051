/* Reads a scene, prefab or other file that Unity wrote: its objects, and what they point to. */
#include "engines/unity/document.h"

#include <inttypes.h>

#include "base/path.h"
#include "base/unicode.h"
#include "engines/unity/calls.h"
#include "engines/unity/names.h"
#include "syntax/markers.h"

#define RESTORE "restore it from an earlier version"

enum {
    /* These bound the memory for one file, whatever its size. */
    MOST_OBJECTS = 2000000,
    MOST_LOCAL_POINTERS = 4000000,
    MOST_USES = 2000000,
    LONGEST_NAME = 200,
    BINARY_WITHIN = 64,
    ID_OF_BUILD_PROFILE = 15003
};

/* A pointer to an object of the same file. */
struct local {
    int64_t id;
    const char *field;
    struct span span;
    uint32_t object;
    bool is_structural;
};

/* A pointer to another file. It is emitted at the end, if the file proves free of conflicts. */
struct outward {
    struct reference reference;
    struct unity_use use;
    uint32_t id_offset; /* 0 for a bare GUID */
};

struct reading_state {
    struct reader *r;
    struct content *content;
    struct unity_document *document;
    struct scanner *scanner;
    struct unity_tag_uses tags;
    struct unity_calls calls;
    struct field_path path;
    LIST(uint32_t) scriptless;                       /* components, by their index */
    int64_t class_with_names;                        /* see read_names */
    struct buffer objects, values, locals, outwards; /* arrays of those structs */
    struct map words;                                /* names of types and fields, in `keep` */
    uint32_t object_count, outward_count;

    struct unity_object *object; /* the current one */
    int64_t class_id;
    int32_t built_in_shader;
    bool is_stripped, is_in_settings, is_build_profile, is_addressable;
};

#define APPEND(buffer, type) ((type *)append(buffer, sizeof(type)))

static void *append(struct buffer *buffer, size_t size)
{
    void *item = buffer_reserve(buffer, size);

    buffer->len += size;
    return item;
}

static const char *keep_word(struct reading_state *s, struct str word)
{
    word = str_slice(word, 0, LONGEST_FIELD);
    const char *kept = map_get(&s->words, word);
    if (kept)
        return kept;
    word = str_copy(s->r->keep, word);
    *map_place(s->r->arena, &s->words, word) = (void *)word.ptr;
    return word.ptr;
}

/* A query needs the objects only if it asks about one. */
static bool needs_objects(const struct reader *r)
{
    return !r->only_links || r->asked_name.len;
}

static void begin_object(struct reading_state *s, const struct scan_token *token)
{
    s->object = APPEND(&s->objects, struct unity_object);
    *s->object = (struct unity_object){
        .id = token->id, .type = keep_word(s, token->text), .offset = (uint32_t)token->offset};
    s->class_id = token->class_id;
    s->built_in_shader = 0;
    s->scanner->wants_nulls = s->class_id == CLASS_PREFAB_INSTANCE && needs_objects(s->r);
    s->is_stripped = token->is_stripped;
    s->object_count++;
    if (s->class_id == CLASS_ANIMATOR_CONTROLLER || s->class_id == CLASS_MIXER ||
        (s->object_count == 1 && s->class_id != CLASS_GAME_OBJECT))
        s->class_with_names = s->class_id;
}

/* An override of an item may outlive the item, so it gets no path. */
static void place_in_script(struct reading_state *s, const struct scan_token *token,
                            struct unity_field field, struct unity_use *use)
{
    struct str path = {0};

    if (s->class_id == CLASS_MONO_BEHAVIOUR) {
        path = unity_field_path(&s->path, s->scanner, s->object, token);
    } else if (s->class_id == CLASS_PREFAB_INSTANCE && !str_contains(field.name, STR("["))) {
        use->overridden = unity_overridden_id(token);
        path = use->overridden ? field.name : path;
    }
    if (path.len && path.len <= LONGEST_FIELD)
        use->path = keep_word(s, path);
}

static void add_outward(struct reading_state *s, const struct scan_token *token,
                        struct unity_field field)
{
    if (unity_is_built_in(token->text)) {
        s->is_build_profile |= field.meaning == FIELD_SOURCE && token->id == ID_OF_BUILD_PROFILE;
        if (s->class_id == CLASS_MATERIAL && str_is(field.name, "m_Shader"))
            s->built_in_shader = (int32_t)token->id;
        return;
    }
    struct str written = str_copy(s->r->arena, token->text);
    struct outward *outward = APPEND(&s->outwards, struct outward);
    *outward = (struct outward){
        .reference = {.site = field.site, .span = scan_span(token), .written = written},
        .use = {.id = token->id,
                .field = keep_word(s, field.name),
                .object = s->object_count - 1,
                .built_in_shader = s->built_in_shader},
        .id_offset = token->sort == SCAN_POINTER ? (uint32_t)token->id_offset : 0,
    };
    if (field.site == &unity_soft_site && token->sort == SCAN_POINTER && needs_objects(s->r))
        place_in_script(s, token, field, &outward->use);
    struct str own_class =
        field.site == &unity_script_site ? unity_own_class_below(s->scanner, token) : STR("");
    if (own_class.len)
        outward->use.own_class = keep_word(s, own_class);
    s->outward_count++;
    if (field.meaning == FIELD_SOURCE && !s->object->source)
        s->object->source = s->outward_count & INT32_MAX;
}

static bool is_in_hierarchy(enum unity_meaning meaning)
{
    return meaning == FIELD_OWNER || meaning == FIELD_ABOVE || meaning == FIELD_COMPONENT ||
           meaning == FIELD_CHILD;
}

static void add_local(struct reading_state *s, const struct scan_token *token,
                      struct unity_field field)
{
    struct unity_object *object = s->object;

    if (field.meaning == FIELD_OWNER && !object->owner)
        object->owner = token->id;
    if ((field.meaning == FIELD_ABOVE || field.meaning == FIELD_COMPONENT) && !object->above)
        object->above = token->id;
    if (field.site == &unity_quiet_site || token->id == ID_OF_PREFAB)
        return;
    *APPEND(&s->locals, struct local) = (struct local){
        .id = token->id,
        /* A field with a meaning has its name from a table. */
        .field = field.meaning ? field.name.ptr : keep_word(s, field.name),
        .span = scan_span(token),
        .object = s->object_count - 1,
        .is_structural = is_in_hierarchy(field.meaning) && s->class_id != CLASS_MONO_BEHAVIOUR,
    };
}

static void add_value(struct reading_state *s, const struct scan_token *token,
                      struct unity_field field)
{
    struct str name = unity_value_field(token, s->class_id, field);

    if (name.len)
        *APPEND(&s->values, struct unity_value) = (struct unity_value){
            .field = keep_word(s, name),
            .overridden = s->class_id == CLASS_PREFAB_INSTANCE ? unity_overridden_id(token) : 0,
            .offset = (uint32_t)token->id_offset,
            .local_id = token->text.len ? 0 : token->id,
            .object = (s->object_count - 1) & INT32_MAX,
            .is_set = token->id != 0,
        };
}

static void add_null(struct reading_state *s, const struct scan_token *token)
{
    struct unity_field field = unity_field_of(token, s->class_id, s->is_in_settings);

    if (field.site == &unity_script_site && !s->object->source) {
        if (!unity_names_class_below(s->scanner, token))
            LIST_ADD(s->r->arena, &s->scriptless, s->object_count - 1);
        s->scanner->wants_nulls = false;
    } else {
        add_value(s, token, field);
    }
}

static void add_pointer(struct reading_state *s, const struct scan_token *token)
{
    struct unity_field field = unity_field_of(token, s->class_id, s->is_in_settings);

    if (s->is_stripped && field.meaning == FIELD_INSTANCE)
        s->object->owner = token->id;
    if (s->is_stripped && s->class_id == CLASS_MONO_BEHAVIOUR && field.meaning == FIELD_DEAD &&
        token->text.len)
        unity_add_stripped_source(s->r, &s->calls, s->object->id, token);
    if (field.meaning == FIELD_DEAD && str_starts(field.name, STR("m_Removed")))
        s->object->removes_objects = true;
    if (s->is_stripped || field.meaning == FIELD_DEAD)
        return;
    if (s->class_id == CLASS_PREFAB_INSTANCE)
        unity_add_overridden_target(s->r, &s->calls, token, s->object_count - 1, field.name);
    else if (field.meaning == FIELD_OWNER || field.meaning == FIELD_SOURCE)
        s->scanner->wants_nulls =
            needs_objects(s->r) && unity_starts_own_fields(token, s->class_id, field.meaning);
    if (s->scanner->wants_nulls && !field.meaning)
        add_value(s, token, field);
    if (token->text.len && unity_is_idle_in_particles(s->content, token, s->class_id))
        field.site = &unity_quiet_site;
    if (token->text.len)
        add_outward(s, token, field);
    else
        add_local(s, token, field);
}

static void add_bare_guid(struct reading_state *s, const struct scan_token *token)
{
    if (s->class_id != CLASS_MONO_BEHAVIOUR || s->is_stripped)
        return;
    const struct site *site = unity_bare_site(token, &s->is_addressable);
    if (site)
        add_outward(s, token, (struct unity_field){.site = site, .name = token->field});
}

static void add_call(struct reading_state *s, const struct scan_token *token)
{
    uint32_t object = s->object_count - 1;

    if (token->sort == SCAN_CALL && s->class_id == CLASS_MONO_BEHAVIOUR)
        unity_add_call(s->r, &s->calls, token, object,
                       unity_field_path(&s->path, s->scanner, s->object, token));
    else if (token->sort == SCAN_OVERRIDDEN_CALL && s->class_id == CLASS_PREFAB_INSTANCE)
        unity_add_call(s->r, &s->calls, token, object, token->field);
    else if (token->sort == SCAN_FUNCTION && s->class_id == CLASS_ANIMATION_CLIP)
        unity_add_animation_event(s->r, &s->calls, token);
}

static void add_name(struct reading_state *s, const struct scan_token *token)
{
    const char *name = str_copy(s->r->keep, utf8_clip(token->text, LONGEST_NAME)).ptr;

    if (!s->object->name)
        s->object->name = name;
    else if (s->document->further_names.count < MOST_OBJECTS)
        LIST_ADD(s->r->keep, &s->document->further_names, name);
}

static void take_token(struct reading_state *s, const struct scan_token *token)
{
    if (token->sort == SCAN_OBJECT)
        begin_object(s, token);
    if (!s->object)
        return;
    if (needs_objects(s->r) && (token->sort == SCAN_NAME ? s->class_id == CLASS_GAME_OBJECT
                                                         : token->sort == SCAN_SORTING_LAYER &&
                                                               s->class_id != CLASS_MONO_BEHAVIOUR))
        unity_add_tag_use(s->r, &s->tags, token, s->object_count - 1);
    if (token->sort == SCAN_POINTER && (token->text.len || needs_objects(s->r)))
        add_pointer(s, token);
    else if (token->sort == SCAN_NULL)
        add_null(s, token);
    else if (token->sort == SCAN_BARE_GUID)
        add_bare_guid(s, token);
    else if (token->sort == SCAN_NAME && token->text.len)
        add_name(s, token);
    else if (token->sort >= SCAN_CALL && needs_objects(s->r))
        add_call(s, token);
}

/* False if the file is in conflict or past a limit, which has then been reported. */
static bool scan_all(struct reading_state *s, struct scanner *scanner)
{
    struct scan_token token = {0};

    for (scan_next(scanner, &token); token.sort; scan_next(scanner, &token)) {
        if (token.offset > UINT32_MAX - SCAN_MARGIN || s->object_count > MOST_OBJECTS ||
            s->outward_count + s->calls.calls.count > MOST_USES ||
            s->locals.len > MOST_LOCAL_POINTERS * sizeof(struct local) ||
            s->values.len > MOST_LOCAL_POINTERS * sizeof(struct unity_value)) {
            emit_too_large(
                s->r, WHOLE_FILE,
                STR("it is larger than 4 GiB, or has millions of objects or references"));
            return false;
        }
        if (token.sort == SCAN_CONFLICT) {
            emit_merge_conflict(s->r, scan_span(&token));
            return false;
        }
        take_token(s, &token);
    }
    return true;
}

static void report_twin(struct reading_state *s, const struct unity_object *twin,
                        const struct unity_object *first)
{
    struct reader *r = s->r;
    struct str id = str_format(r->arena, "%" PRId64, twin->id);

    emit_finding(
        r, &(struct finding){
               .rule = RULE_DUPLICATE_ID,
               .span = unity_object_span(twin),
               .target = id,
               .cause = r->path,
               .label = unity_label_in(r->arena, s->document, twin, STR(""), NULL),
               .message = str_format(r->arena, "two objects in this file have the id %s", id.ptr),
               .help = STR("a merge likely kept both sides: delete one, or redo the merge"),
               .related = &(struct related){r->path, unity_object_span(first), STR("the first")},
               .related_count = 1,
           });
}

static void report_undefined(struct reading_state *s, const struct local *local)
{
    struct reader *r = s->r;
    struct str id = str_format(r->arena, "%" PRId64, local->id);
    bool is_broken = local->is_structural && path_has_extension(r->path, ".unity .prefab");

    emit_finding(
        r, &(struct finding){
               .rule = RULE_UNDEFINED_ID,
               .severity = is_broken ? SEVERITY_ERROR : SEVERITY_WARNING,
               .span = local->span,
               .target = id,
               .cause = r->path,
               .label = unity_label_in(r->arena, s->document, &s->document->objects[local->object],
                                       STR(""), local->field),
               .message = str_format(r->arena, "this file has no object with the id %s", id.ptr),
               .help = is_broken ? STR("a merge likely dropped the object: restore it from an "
                                       "earlier version, or redo the merge")
                                 : STR("set the field again in the editor, and save"),
           });
}

static void check_ids(struct reading_state *s)
{
    struct unity_document *document = s->document;
    const struct local *locals = (const void *)s->locals.bytes;

    index_reserve(s->r->keep, &document->by_id, s->object_count);
    for (uint32_t i = 0; i < s->object_count; i++) {
        const struct unity_object *object = &document->objects[i];
        void **place =
            index_place(s->r->keep, &document->by_id, unity_id_hash(object->id), NULL, NULL);

        if (!*place)
            *place = (void *)object;
        else if (s->r->facts.finding_count <= MOST_FINDINGS_IN_A_FILE)
            report_twin(s, object, *place);
    }
    for (size_t i = 0; i < s->locals.len / sizeof *locals; i++)
        if (!unity_object(document, locals[i].id) &&
            s->r->facts.finding_count <= MOST_FINDINGS_IN_A_FILE)
            report_undefined(s, &locals[i]);
}

static void emit_outwards(struct reading_state *s)
{
    struct reader *r = s->r;
    const struct outward *outwards = (const void *)s->outwards.bytes;
    struct unity_use *uses = ARENA_ARRAY(r->keep, struct unity_use, s->outward_count);

    for (uint32_t i = 0; i < s->outward_count; i++) {
        struct reference reference = outwards[i].reference;

        uses[i] = outwards[i].use;
        reference.key = unity_guid_key(r->arena, reference.written);
        reference.detail = &uses[i];
        emit_reference(r, &reference);
        if (reference.site->is_inclusion)
            LIST_ADD(r->keep, &s->document->instances, uses[i].object);
    }
}

/* A big game has millions of objects, so only those of open files and of a query are stated. */
static bool is_wanted(const struct reader *r, const struct unity_object *object)
{
    int64_t id;

    return object && (r->is_open || (str_to_int(r->asked_name, &id) && id == object->id) ||
                      (object->name && str_is(r->asked_name, object->name)));
}

static void emit_objects(struct reading_state *s)
{
    struct reader *r = s->r;
    const struct local *locals = (const void *)s->locals.bytes;
    const struct outward *outwards = (const void *)s->outwards.bytes;

    for (uint32_t i = 0; i < s->object_count; i++) {
        if (!is_wanted(r, &s->document->objects[i]))
            continue;
        struct definition definition =
            unity_object_definition(r->arena, r->path, &s->document->objects[i]);
        emit_definition(r, &definition);
    }
    for (size_t i = 0; i < s->locals.len / sizeof *locals; i++)
        if (is_wanted(r, unity_object(s->document, locals[i].id)))
            unity_name_object(r, locals[i].id, locals[i].span.start, NULL);
    /* Only the other file knows what its objects are called, so a query takes all of these. */
    for (uint32_t i = 0; i < s->outward_count; i++) {
        if (outwards[i].id_offset && outwards[i].use.id == ID_OF_SCRIPT)
            unity_name_class(r, outwards[i].reference.written, outwards[i].id_offset);
        else if (outwards[i].id_offset && outwards[i].use.id != ID_OF_PREFAB)
            unity_name_object(r, outwards[i].use.id, outwards[i].id_offset, &i);
    }
}

static struct str guid_of_source(const void *context, uint32_t source)
{
    const struct reading_state *s = context;

    return ((const struct outward *)(const void *)s->outwards.bytes)[source - 1].reference.written;
}

static bool is_setting(unsigned role)
{
    return role == UNITY_SETTINGS || role == UNITY_BUILD_SETTINGS;
}

/* A few classes hold names that the scanner passes over. Most such files fit in its window. */
static void read_names(struct reader *r, struct scanner *scanner, int64_t class_id, bool is_group)
{
    struct str text = scanner->window;
    void (*read)(struct reader *, struct str) = NULL;

    if (is_group)
        read = unity_read_addresses;
    else if (class_id == CLASS_PLAYER_SETTINGS)
        read = unity_read_player_settings;
    else if (class_id == CLASS_TAG_MANAGER && is_setting(r->role))
        read = unity_read_tag_manager;
    else if (class_id == CLASS_INPUT_MANAGER && is_setting(r->role))
        read = unity_read_input_manager;
    else if (class_id == CLASS_ANIMATOR_CONTROLLER && needs_objects(r))
        read = unity_read_parameters;
    else if (class_id == CLASS_MIXER && needs_objects(r))
        read = unity_read_mixer;
    else if (class_id == CLASS_ANIMATION_CLIP && !r->only_links)
        unity_read_bindings(r, scanner->window_offset ? scan_begin(scanner) : text);
    if (!read || (scanner->window_offset && content_size(scanner->content) > LARGEST_TEXT))
        return;
    if (!scanner->window_offset || read_bytes(r, &text))
        read(r, scan_with_line_feeds(r->arena, text));
}

/* Returns whether the file also holds a list of scenes. */
static bool read_objects(struct reader *r, struct scanner *scanner)
{
    struct reading_state s = {
        .r = r,
        .content = scanner->content,
        .scanner = scanner,
        .document = ARENA_NEW(r->keep, struct unity_document),
        .is_in_settings = is_setting(r->role),
    };
    bool is_read = scan_all(&s, scanner) && !scanner->content->problem;

    if (is_read && needs_objects(r)) {
        s.document->objects =
            arena_copy(r->keep, s.objects.bytes, s.object_count, sizeof *s.object);
        s.document->object_count = s.object_count;
        buffer_free(&s.objects);
        s.document->value_count = (uint32_t)(s.values.len / sizeof *s.document->values);
        s.document->values = arena_copy(r->keep, s.values.bytes, s.document->value_count,
                                        sizeof *s.document->values);
        check_ids(&s);
        for (size_t i = 0; i < s.scriptless.count; i++)
            unity_report_scriptless(r, s.document, &s.document->objects[s.scriptless.items[i]]);
        r->facts.detail = s.document;
    }
    if (is_read) {
        emit_outwards(&s);
        if (r->is_open || r->asked_name.len)
            emit_objects(&s);
        for (size_t i = 0; i < s.tags.references.count; i++)
            emit_reference(r, &s.tags.references.items[i]);
        unity_emit_calls(r, &s.calls, s.document, guid_of_source, &s);
        read_names(r, scanner, s.class_with_names, s.is_addressable);
        r->facts.is_entry_point = s.is_build_profile || s.is_addressable;
    }
    buffer_free(&s.objects);
    buffer_free(&s.values);
    buffer_free(&s.locals);
    buffer_free(&s.outwards);
    return is_read && (s.is_build_profile || r->role == UNITY_BUILD_SETTINGS);
}

static bool is_always_serialised(struct str path)
{
    return path_has_extension(path, ".unity .prefab .mat");
}

/* What a scene, prefab, material or list of scenes hides may be any asset at all. */
static bool may_hide_much(const struct reader *r)
{
    return r->role == UNITY_BUILD_SETTINGS || is_always_serialised(r->path);
}

static struct str without_bom(struct str text)
{
    str_take_prefix(&text, UTF8_BOM);
    return text;
}

static void report_corrupt(struct reader *r, enum severity severity, const char *fault,
                           const char *help)
{
    emit_finding(
        r, &(struct finding){
               .rule = RULE_CORRUPT_ASSET,
               .severity = severity,
               .message = str_format(r->arena, "'%.*s' %s", STR_ARG(path_name(r->path)), fault),
               .help = str_from(help),
           });
}

/* A file of a document's extension that does not start like one. Some .asset files are JSON. */
static void read_other(struct reader *r, struct str head)
{
    static const struct unity_document binary = {.is_binary = true};
    struct span marker = find_conflict_marker(head);

    if (head.len < SCAN_MARGIN && !str_trim(without_bom(head)).len &&
        is_always_serialised(r->path)) {
        report_corrupt(r, SEVERITY_ERROR, "is empty", RESTORE);
        return;
    }
    r->facts.unread = GAP_UNSUPPORTED;
    r->facts.hides_little = !may_hide_much(r);
    if (is_utf16(head) && may_hide_much(r))
        report_corrupt(r, SEVERITY_WARNING, "is saved as UTF-16, which is not the editor's format",
                       "save it as UTF-8");
    else if (str_find_char(str_slice(head, 0, BINARY_WITHIN), 0, '\0') != NOT_FOUND)
        r->facts.detail = &binary;
    else if (span_is_set(marker))
        emit_merge_conflict(r, marker);
    else if (is_lfs_pointer(head))
        r->facts.unread = GAP_LFS_POINTER;
    else if (may_hide_much(r))
        report_corrupt(r, SEVERITY_WARNING,
                       "is not binary and does not start with '%YAML 1.1', so the editor is "
                       "unlikely to load it",
                       RESTORE);
    if (r->facts.detail == &binary)
        r->facts.unread = GAP_BINARY;
}

const struct unity_document *unity_document_of(const struct view *view, const struct file *file)
{
    const struct reading *reading = file_reading(file, view->part);

    if (!reading || !reading->facts)
        return NULL;
    return reading->role == UNITY_DOCUMENT || reading->role == UNITY_UNKNOWN_FILE ||
                   is_setting(reading->role)
               ? reading->facts->detail
               : NULL;
}

void unity_read_document(struct reader *r)
{
    struct content content;
    bool has_scene_list = false;

    r->facts.is_optional = r->role == UNITY_UNKNOWN_FILE;
    if (!read_open(r, &content))
        return;
    struct scanner scanner = {&content, read_buffer(r, SCAN_ROOM)};
    struct str head = scan_begin(&scanner);
    struct str start = without_bom(head);
    bool is_known = r->role != UNITY_UNKNOWN_FILE;

    if (str_starts(start, STR("%YAML 1.1")) || (is_known && conflict_marker_length(start, "<")))
        has_scene_list = read_objects(r, &scanner);
    else if (is_known && !content.problem)
        read_other(r, head);
    if (read_close(r, &content) && has_scene_list)
        unity_read_scene_list(r, r->role != UNITY_BUILD_SETTINGS);
    if (r->facts.unread)
        unity_open_names(r);
}
