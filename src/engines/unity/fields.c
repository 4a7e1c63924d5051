/* A script's fields in scenes, against the fields that its class has now and had in the base. */
#include "base/path.h"
#include "engines/unity/script.h"

enum {
    LONGEST_OBJECT = 1 << 20 /* that is searched for a value */
};

/* "Item" for "Item[]" and "List<Item>". */
static struct str element_type(const char *written)
{
    struct str type = str_from(written);

    str_take_prefix(&type, STR("System.Collections.Generic."));
    if (str_take_prefix(&type, STR("List<")))
        str_take_suffix(&type, STR(">"));
    str_take_suffix(&type, STR("[]"));
    return str_trim(type);
}

bool unity_is_plain_type(struct str type)
{
    return str_among(type,
                     "float int bool string Vector3 Vector2 Color UnityEvent double long uint byte "
                     "String Quaternion LayerMask AnimationCurve AssetReference");
}

/* Packages are compiled before the code in Assets, and so have no asset of its classes. */
static bool is_own_class(const struct view *view, const struct unity_lineage *lineage)
{
    return lineage->count && !lineage->is_guess &&
           str_starts(path_below(lineage->parts[0].file->entry->path, view->graph->root->path),
                      STR("Assets/"));
}

/* Follows a path such as "weapons.bullet" through the classes that the fields are of. */
static enum field_life life_of(const struct view *view, const struct file *script, struct str path)
{
    struct unity_lineage lineage;

    unity_trace_script(view, script, &lineage);
    for (;;) {
        struct unity_type_in owner;
        const struct unity_member *field =
            unity_find_field(&lineage, str_split(&path, '.'), &owner);

        if (!field || field->is_conditional || owner.type->is_doubtful ||
            lineage.parts[0].type->is_doubtful || lineage.is_guess)
            return FIELD_LEFT_OVER;
        struct str type = element_type(field->text);
        unity_trace_name(view, owner.type, type, &lineage);
        bool is_inline =
            lineage.count && lineage.parts[0].type->is_serializable && !lineage.reaches_engine;
        /* A field whose type was changed to a plain value ignores the pointer. */
        if (path.len ? !is_inline : is_inline || unity_is_plain_type(type))
            return FIELD_LEFT_OVER;
        if (!path.len)
            return is_own_class(view, &lineage) ? FIELD_OF_OWN_CLASS : FIELD_LIVE;
    }
}

enum field_life unity_life_of_field(const struct view *view, const struct link *link)
{
    const struct unity_use *use = unity_use_of(link->reference);
    const struct unity_document *document = unity_document_of(view, link->from);
    bool has_object;

    if (!use || !use->path || !document)
        return FIELD_LEFT_OVER;
    const struct unity_object *object = &document->objects[use->object];
    const struct file *source = unity_script_file(view, link->from, object);
    if (use->overridden)
        source = object->removes_objects
                     ? NULL
                     : unity_script_by_id(view, source, use->overridden, &has_object);
    return life_of(view, source, str_from(use->path));
}

struct renamed_field {
    const struct unity_type *type;
    const char *old;
    const struct unity_member *now;
    struct finding finding;
    size_t holder_count;
};

struct rename_check {
    const struct view *view;
    struct arena arena;
    LIST(struct renamed_field) fields;
    char *room;
};

static const struct unity_member *field_in(const struct unity_type *type, const char *name)
{
    return unity_type_member(type, UNITY_FIELD, str_from(name));
}

/* Whether the field at `index` of `type` has the name, or a former name, that `other` knows. */
static bool is_in_other(const struct unity_type *type, uint32_t index,
                        const struct unity_type *other)
{
    do
        if (field_in(other, type->members[index].name))
            return true;
    while (++index < type->member_count && type->members[index].kind == UNITY_FORMER_FIELD);
    return false;
}

/* The nth field of one type that is new is taken for the nth of that type that is gone. */
static const struct unity_member *successor(const struct unity_type *before,
                                            const struct unity_type *now,
                                            const struct unity_member *gone)
{
    size_t rank = 0;

    for (const struct unity_member *m = before->members; m != gone; m++)
        rank += m->kind == UNITY_FIELD && !strcmp(m->text, gone->text) && !field_in(now, m->name);
    for (uint32_t i = 0; i < now->member_count; i++) {
        const struct unity_member *m = &now->members[i];

        if (m->kind == UNITY_FIELD && !strcmp(m->text, gone->text) &&
            !is_in_other(now, i, before) && !rank--)
            return m;
    }
    return NULL;
}

const struct unity_type *unity_type_in_base(const struct view *view, const struct unity_type *now)
{
    const struct symbol *s =
        graph_lookup(view->graph->base, (struct key){&unity_classes, .text = now->name});

    for (; s; s = s->next) {
        const struct unity_type *type = s->definition->detail;

        if (str_eq(type->scope, now->scope))
            return type;
    }
    return NULL;
}

static void find_renamed(struct rename_check *c, const struct symbol *symbol)
{
    enum {
        MOST_MEMBERS = 400 /* since the comparison takes cubic time at worst */
    };
    const struct unity_type *now = symbol->definition->detail;
    const struct file *former = graph_file_at(c->view->graph->base, symbol->file->entry->path);
    bool has_changed = unity_script_of(c->view, former) != now->script;
    const struct unity_type *before =
        has_changed && now->member_count ? unity_type_in_base(c->view, now) : NULL;

    if (!before || now->is_doubtful || before->is_doubtful || now->member_count > MOST_MEMBERS ||
        before->member_count > MOST_MEMBERS)
        return;
    for (uint32_t i = 0; i < before->member_count; i++) {
        const struct unity_member *old = &before->members[i];

        if (old->kind != UNITY_FIELD || old->is_conditional || field_in(now, old->name))
            continue;
        const struct unity_member *field = successor(before, now, old);
        if (field)
            LIST_ADD(
                &c->arena, &c->fields,
                (struct renamed_field){now, old->name, field, {.path = symbol->file->entry->path}});
    }
}

/* The text of one object. The scanner keeps no values, and a rename is too rare to make it. */
static struct str object_text(struct rename_check *c, struct content *content,
                              const struct unity_document *document, size_t index)
{
    uint32_t start = document->objects[index].offset;
    size_t size = index + 1 < document->object_count ? document->objects[index + 1].offset - start
                                                     : LONGEST_OBJECT;

    if (!c->room)
        c->room = arena_bytes(&c->arena, LONGEST_OBJECT);
    return (struct str){c->room, content_read(content, start, c->room,
                                              size < LONGEST_OBJECT ? size : LONGEST_OBJECT)};
}

/* Where the object has a value for the key, other than nothing or zero. Unset if it has none. */
static struct span find_value(struct str text, size_t start, const char *name, bool is_nested)
{
    struct str rest = str_skip(text, start);

    for (str_split(&rest, '\n'); rest.len;) {
        struct str line = str_split(&rest, '\n');
        bool is_inside = str_starts(line, STR("   ")) || str_starts(line, STR("  - "));

        if (is_nested && !is_inside)
            break;
        struct str value = str_skip(line, is_nested ? STR("    ").len : STR("  ").len);
        struct str key = str_split(&value, ':');
        if (is_inside != is_nested || !str_is(key, name))
            continue;
        value = str_trim(value);
        struct str below = str_skip(rest, (size_t)(key.ptr - line.ptr));
        bool is_set = value.len ? !str_among(value, "0 []") && !str_is(value, "{fileID: 0}")
                                : is_one_of(str_at(below, 0), " -");
        if (is_set)
            return unity_span(text, key);
    }
    return WHOLE_FILE;
}

/* One object, whose text is read on first need. */
struct holder {
    const struct file *file;
    const struct unity_document *document;
    size_t index;
    struct unity_lineage lineage;
    struct content content;
    bool is_open;
    struct str text;
};

static struct str text_of(struct rename_check *c, struct holder *holder)
{
    if (!holder->is_open)
        content_open(c->view->graph->tree, holder->file->entry, &holder->content);
    holder->is_open = true;
    if (!holder->text.len && !holder->content.problem)
        holder->text = object_text(c, &holder->content, holder->document, holder->index);
    return holder->text;
}

/* In a field of the object whose type is the serializable class that lost the name. */
static struct span find_nested_value(struct rename_check *c, struct holder *holder,
                                     const struct unity_type *type,
                                     const struct renamed_field *field)
{
    for (uint32_t i = 0; i < type->member_count; i++) {
        const struct unity_member *m = &type->members[i];
        struct unity_lineage inner;

        if (m->kind != UNITY_FIELD || !str_ends(element_type(m->text), field->type->name))
            continue;
        unity_trace_name(c->view, type, element_type(m->text), &inner);
        if (!inner.count || inner.parts[0].type != field->type)
            continue;
        struct str text = text_of(c, holder);
        size_t at = str_find(text, 0, str_format(&c->arena, "\n  %s:", m->name));
        struct span key = at == NOT_FOUND ? WHOLE_FILE : find_value(text, at + 1, field->old, true);
        if (span_is_set(key))
            return key;
    }
    return WHOLE_FILE;
}

static struct span find_old_value(struct rename_check *c, struct holder *holder,
                                  const struct renamed_field *field)
{
    const struct unity_lineage *lineage = &holder->lineage;
    struct span key = WHOLE_FILE;

    for (size_t i = 0; i < lineage->count && !span_is_set(key); i++) {
        const struct unity_type *type = lineage->parts[i].type;

        if (type != field->type && field->type->is_serializable)
            key = find_nested_value(c, holder, type, field);
        else if (type == field->type && !unity_find_field(lineage, str_from(field->old), NULL))
            key = find_value(text_of(c, holder), 0, field->old, false);
    }
    return key;
}

static void find_holders(struct rename_check *c, const struct file *file,
                         const struct unity_document *document)
{
    struct holder holder = {file, document};

    for (; holder.index < document->object_count; holder.index++) {
        const struct unity_object *object = &document->objects[holder.index];

        holder.text = STR("");
        unity_trace_script(c->view, unity_script_file(c->view, file, object), &holder.lineage);
        for (size_t k = 0; holder.lineage.count && k < c->fields.count; k++) {
            struct renamed_field *field = &c->fields.items[k];
            struct span key = find_old_value(c, &holder, field);

            if (!span_is_set(key))
                continue;
            field->holder_count++;
            finding_relate(c->view->arena, &field->finding,
                           (struct related){file->entry->path, span_moved(key, object->offset),
                                            STR("a value under the old name")});
        }
    }
    if (holder.is_open)
        content_close(&holder.content);
}

struct str unity_former_name_help(struct arena *arena, const struct unity_member *field,
                                  const char *former)
{
    return str_format(
        arena,
        "add the line [%sUnityEngine.Serialization.FormerlySerializedAs(\"%s\")] above the field",
        field->name[0] == '<' ? "field: " : "", former);
}

static void report_renamed(const struct view *view, struct renamed_field *field)
{
    struct finding *finding = &field->finding;

    finding->rule = RULE_STALE_REFERENCE;
    finding->severity = SEVERITY_WARNING;
    finding->span = field->now->span;
    finding->target = str_copy(view->arena, str_from(field->old));
    finding->message = str_format(
        view->arena, "the field '%s' seems to have become '%s', so %zu object%s will lose %s value",
        field->old, field->now->name, field->holder_count, plural(field->holder_count),
        field->holder_count == 1 ? "its" : "their");
    finding->help = unity_former_name_help(view->arena, field->now, field->old);
    view_report(view, finding);
}

void unity_check_renamed_fields(const struct view *view)
{
    const struct graph *graph = view->graph;
    struct rename_check c = {view};

    for (size_t i = 0; graph->base && i < graph->symbols.count; i++)
        if (graph->symbols.items[i]->definition->key.space == &unity_classes)
            for (const struct symbol *s = graph->symbols.items[i]; s; s = s->next)
                find_renamed(&c, s);
    for (size_t i = 0; c.fields.count && i < graph->files.count; i++) {
        const struct unity_document *document = unity_document_of(view, graph->files.items[i]);

        if (document)
            find_holders(&c, graph->files.items[i], document);
    }
    for (size_t i = 0; i < c.fields.count; i++)
        if (c.fields.items[i].holder_count)
            report_renamed(view, &c.fields.items[i]);
    arena_free(&c.arena);
}
