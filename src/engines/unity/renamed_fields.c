/* A serialized field that a change renames, while objects hold values under its old name. */
#include "engines/unity/script.h"

enum {
    LONGEST_OBJECT = 1 << 20 /* that is searched for a value */
};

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

        if (m->kind != UNITY_FIELD || !str_ends(unity_element_type(m->text), field->type->name))
            continue;
        unity_trace_name(c->view, type, unity_element_type(m->text), &inner);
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

static void add_holder(struct rename_check *c, const struct holder *holder,
                       struct renamed_field *field, struct span key)
{
    field->holder_count++;
    finding_relate(
        c->view->arena, &field->finding,
        (struct related){holder->file->entry->path,
                         span_moved(key, holder->document->objects[holder->index].offset),
                         STR("a value under the old name")});
}

/* One entry of an instance's m_Modifications. */
struct modification {
    int64_t target;
    struct str field; /* the first name of its path */
    bool is_set;
};

/* Takes the next entry from `*rest`. False if there is none. */
static bool take_override(struct str *rest, struct modification *override)
{
    const struct str start = STR("- target: {fileID: ");
    const struct str path_key = STR("propertyPath: ");
    size_t at = str_find(*rest, 0, start);

    if (at == NOT_FOUND)
        return false;
    *rest = str_skip(*rest, at + start.len);
    struct str entry = str_slice(*rest, 0, str_find(*rest, 0, start));
    *override = (struct modification){0};
    at = str_find(entry, 0, path_key);
    if (at == NOT_FOUND ||
        !str_to_int(str_slice(entry, 0, str_find_char(entry, 0, ',')), &override->target))
        return true;
    entry = str_skip(entry, at + path_key.len);
    struct str path = str_trim(str_split(&entry, '\n'));
    override->field = str_split(&path, '.');
    override->is_set = !str_is(str_trim(str_split(&entry, '\n')), "value:") ||
                       !str_starts(str_trim_start(entry), STR("objectReference: {fileID: 0}"));
    return true;
}

static bool is_of_renamed_class(struct rename_check *c, struct holder *holder, int64_t target,
                                const struct renamed_field *field)
{
    const struct file *prefab =
        unity_script_file(c->view, holder->file, &holder->document->objects[holder->index]);
    struct unity_lineage *lineage = &holder->lineage;
    bool has_object;

    unity_trace_script(c->view, unity_script_by_id(c->view, prefab, target, &has_object), lineage);
    for (size_t i = 0; i < lineage->count; i++)
        if (lineage->parts[i].type == field->type)
            return !unity_find_field(lineage, str_from(field->old), NULL);
    return false;
}

/* The editor keeps an override under the old name for good, so one under the new name mends it. */
static void find_overrides(struct rename_check *c, struct holder *holder,
                           struct renamed_field *field)
{
    struct index settled = {0}; /* by the target */
    struct modification override;

    for (struct str rest = text_of(c, holder); take_override(&rest, &override);)
        if (str_is(override.field, field->now->name))
            index_add(&c->arena, &settled, unity_id_hash(override.target));
    for (struct str rest = holder->text; take_override(&rest, &override);)
        if (override.is_set && str_is(override.field, field->old) &&
            index_add(&c->arena, &settled, unity_id_hash(override.target)) &&
            is_of_renamed_class(c, holder, override.target, field))
            add_holder(c, holder, field, unity_span(holder->text, override.field));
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

            if (span_is_set(key))
                add_holder(c, &holder, field, key);
        }
    }
    for (size_t i = 0; i < document->instances.count; i++) {
        holder.index = document->instances.items[i];
        holder.text = STR("");
        for (size_t k = 0; k < c->fields.count; k++)
            find_overrides(c, &holder, &c->fields.items[k]);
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
