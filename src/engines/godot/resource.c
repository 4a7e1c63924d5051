/* The headers of a text scene or resource: their order, their attributes and their ids. */
#include "engines/godot/resource.h"

#include "base/path.h"

/* The parts of a file, in the order that the engine reads them. */
enum stage {
    STAGE_EXTERNAL,
    STAGE_INTERNAL,
    STAGE_NODES,
    STAGE_MAIN_RESOURCE,
};

struct tag {
    struct str name;
    enum stage stage;
    bool has_properties;
    struct str required[4];
    void (*read)(struct resource *resource, const struct statement *header);
};

/* It is loaded only when a script asks for it. */
static const struct site placeholder = {
    .noun = "scene",
    .wants = GODOT_WANTS(KIND_SCENE | KIND_MODEL),
    .tag = USE_RESOURCE,
    .missing = SEVERITY_WARNING,
    .wrong_kind = SEVERITY_WARNING,
    .consequence = "so this placeholder cannot be filled",
};

static bool name_one_file(struct reader *r, struct str a, struct str b)
{
    return a.len && str_eq(godot_tree_path(r->arena, r->settings, a, path_folder(r->path)),
                           godot_tree_path(r->arena, r->settings, b, path_folder(r->path)));
}

static void declare(struct resource *resource, struct map *ids, struct value id,
                    struct declaration declaration)
{
    struct reader *r = resource->r;
    void **place = map_place(r->arena, ids, id.text);
    const struct declaration *earlier = *place;
    bool is_external = ids == &resource->external_ids;

    declaration.span = id.span;
    if (!earlier || is_external)
        *place = arena_copy(r->arena, &declaration, 1, sizeof declaration);
    if (!earlier || !id.type)
        return;
    bool is_harmless = name_one_file(r, earlier->path, declaration.path);
    const char *outcome = is_external ? ", so this file takes the place of the first"
                                      : ", so one of the two resources is lost";
    emit_finding(r, &(struct finding){
                        .rule = RULE_DUPLICATE_ID,
                        .severity = is_harmless ? SEVERITY_WARNING : SEVERITY_ERROR,
                        .span = id.span,
                        .target = id.text,
                        .message = str_format(r->arena, "the id '%.*s' is declared twice%s",
                                              STR_ARG(id.text), is_harmless ? "" : outcome),
                        .help = is_harmless ? STR("remove one of the two lines")
                                            : STR("give one a new id, here and where it is used"),
                        .related = &(struct related){r->path, earlier->span, STR("the first")},
                        .related_count = 1,
                    });
}

static void read_external(struct resource *resource, const struct statement *header)
{
    struct reader *r = resource->r;
    struct value path = godot_attribute(header, STR("path"));
    struct str class_name = godot_attribute(header, STR("type")).text;
    struct declaration declaration = {
        .path = path.text, .kind = godot_kind_of_class(class_name), .reference = UNSEEN_INSTANCE};

    if (path.type &&
        godot_refer_by_both(r, godot_external_site(class_name),
                            literal_of(godot_attribute(header, STR("uid"))), literal_of(path)))
        declaration.reference = (int32_t)r->facts.reference_count - 1;
    declare(resource, &resource->external_ids, godot_attribute(header, STR("id")), declaration);
}

static void read_internal(struct resource *resource, const struct statement *header)
{
    resource->class_name = godot_attribute(header, STR("type")).text;
    declare(resource, &resource->internal_ids, godot_attribute(header, STR("id")),
            (struct declaration){.reference = UNSEEN_INSTANCE});
    resource->internal_id = godot_attribute(header, STR("id")).text;
    resource->internal = map_get(&resource->internal_ids, resource->internal_id);
}

static void read_main_resource(struct resource *resource, const struct statement *header)
{
    (void)header;
    resource->class_name = resource->main_class;
}

static int32_t instance_of(struct resource *resource, const struct statement *header)
{
    struct reader *r = resource->r;
    struct value instance = godot_attribute(header, STR("instance"));
    struct value later = godot_attribute(header, STR("instance_placeholder"));

    if (later.type)
        godot_refer(r, &placeholder, literal_of(later), godot_settings(r)->root);
    if (instance.type != VALUE_EXTERNAL)
        return instance.type || later.type ? UNSEEN_INSTANCE : NO_INSTANCE;
    const struct declaration *scene = map_get(&resource->external_ids, instance.text);
    if (scene && scene->kind && scene->kind != KIND_SCENE)
        godot_report(r, RULE_TYPE_MISMATCH, SEVERITY_ERROR, instance.span, scene->path,
                     "use the id of a scene", "'%.*s' is a %s, and only a scene can be instanced",
                     STR_ARG(scene->path), kind_name(scene->kind));
    return scene ? scene->reference : UNSEEN_INSTANCE;
}

static void read_node(struct resource *resource, const struct statement *header)
{
    struct span listed = godot_attribute(header, STR("node_paths")).span;

    resource->class_name = STR("");
    resource->node_paths = str_slice(resource->text.source, listed.start, listed.end);
    scene_add_node(resource->r, &resource->scene, header, instance_of(resource, header));
}

static void read_connection(struct resource *resource, const struct statement *header)
{
    scene_add_connection(resource->r, &resource->scene, header);
}

static void read_editable(struct resource *resource, const struct statement *header)
{
    scene_name_nodes(resource->r, STR(""), literal_of(godot_attribute(header, STR("path"))));
}

static const struct tag tags[] = {
    {STR_INIT("node"), STAGE_NODES, true, .read = read_node},
    {STR_INIT("ext_resource"),
     STAGE_EXTERNAL,
     false,
     {STR_INIT("path"), STR_INIT("type"), STR_INIT("id")},
     read_external},
    {STR_INIT("sub_resource"),
     STAGE_INTERNAL,
     true,
     {STR_INIT("type"), STR_INIT("id")},
     read_internal},
    {STR_INIT("connection"),
     STAGE_NODES,
     false,
     {STR_INIT("signal"), STR_INIT("from"), STR_INIT("to"), STR_INIT("method")},
     read_connection},
    {STR_INIT("editable"), STAGE_NODES, false, {STR_INIT("path")}, read_editable},
    {STR_INIT("resource"), STAGE_MAIN_RESOURCE, true, .read = read_main_resource},
};

static void require(struct reader *r, const struct statement *header, struct str attribute)
{
    if (!godot_attribute(header, attribute).type)
        godot_report(r, RULE_SCHEMA_ERROR, SEVERITY_ERROR, header->span, attribute,
                     "add it, or restore the line from version control",
                     "this [%.*s] has no '%.*s', so the engine refuses the file",
                     STR_ARG(header->name), STR_ARG(attribute));
}

static void refuse(struct resource *resource, struct span span, struct str message,
                   const char *help)
{
    emit_syntax_fault(resource->r, &(struct syntax_fault){span, message, str_from(help)});
}

/* Null, and reported, if the engine does not take this tag after `last`. */
static const struct tag *accept_tag(struct resource *resource, const struct statement *header,
                                    const struct tag *last)
{
    const struct godot_settings *settings = resource->r->settings;
    enum stage foreign = resource->is_scene ? STAGE_MAIN_RESOURCE : STAGE_NODES;
    const struct tag *tag = tags;

    while (tag < tags + COUNT_OF(tags) && !str_eq(tag->name, header->name))
        tag++;
    if (tag == tags + COUNT_OF(tags) || tag->stage == foreign) {
        refuse(resource, header->span,
               str_format(resource->r->arena, "a %s cannot hold a [%.*s]",
                          resource->is_scene ? "scene" : "resource", STR_ARG(header->name)),
               NULL);
        return NULL;
    }
    if (!last || (last->stage != STAGE_MAIN_RESOURCE && tag->stage >= last->stage) ||
        (settings->major < 4 && last->stage == STAGE_INTERNAL))
        return tag;
    refuse(resource, header->span,
           str_format(resource->r->arena, "the engine takes no [%.*s] after a [%.*s]",
                      STR_ARG(tag->name), STR_ARG(last->name)),
           "put every [ext_resource] first, then every [sub_resource], then the rest");
    return NULL;
}

static void read_tag(struct resource *resource, const struct tag *tag)
{
    const struct statement *header = &resource->text.statement;

    for (size_t i = 0; i < COUNT_OF(tag->required) && tag->required[i].len; i++)
        require(resource->r, header, tag->required[i]);
    for (size_t i = 0; i < header->leaves.count; i++) {
        const struct value *leaf = &header->leaves.items[i];

        if (leaf->type == VALUE_EXTERNAL || leaf->type == VALUE_INTERNAL)
            resource_use_id(resource, *leaf);
        else if (tag->read == read_connection)
            godot_mention(resource->r, literal_of(*leaf), false);
    }
    resource->internal = NULL;
    resource->scene.is_in_node = false;
    if (tag->read)
        tag->read(resource, header);
}

/* Gives whether the engine reads on. */
static bool check_format(struct reader *r, struct value format)
{
    const struct godot_settings *settings = r->settings;
    int64_t number;

    if (!str_to_int(format.text, &number))
        return true;
    if (settings->major < 4 && number > 2) {
        godot_report(r, RULE_VERSION_MISMATCH, SEVERITY_ERROR, format.span, STR("format"),
                     "restore the file from version control, or make it again in Godot 3",
                     "this file was saved by Godot 4, and the project's Godot 3 refuses it");
        return false;
    }
    if (number > 4)
        godot_report(r, RULE_VERSION_MISMATCH, SEVERITY_WARNING, format.span, STR("format"),
                     "save it with the version of Godot that the team uses",
                     "no Godot that assetlint knows reads format %.*s", STR_ARG(format.text));
    else if (number == 4 && settings->minor >= 0 && settings->minor < 3)
        godot_report(r, RULE_VERSION_MISMATCH, SEVERITY_WARNING, format.span, STR("format"),
                     "have the whole team use one version of Godot",
                     "this file needs Godot 4.3 or later, but the project is for 4.%d",
                     settings->minor);
    else if (number < 3 && settings->major >= 4)
        godot_report(r, RULE_VERSION_MISMATCH, SEVERITY_NOTE, format.span, STR("format"),
                     "open it in the editor, check it and save it",
                     "this file was last saved by Godot 3");
    return true;
}

static bool read_first_header(struct resource *resource)
{
    struct reader *r = resource->r;
    const struct statement *header = &resource->text.statement;

    if (!godot_open(r, &resource->text, false) || !godot_next(r, &resource->text, true)) {
        if (r->facts.unread)
            godot_facts(r)->hides_uid = true;
        else
            refuse(resource, WHOLE_FILE, STR("this file is empty, so the engine cannot load it"),
                   "restore it from version control, or remove it");
        return false;
    }
    resource->is_scene = str_is(header->name, "gd_scene");
    if (!resource->is_scene && !str_is(header->name, "gd_resource")) {
        refuse(resource, header->span, STR("the file must start with [gd_scene] or [gd_resource]"),
               "restore its first line from version control");
        return false;
    }
    if (!resource->is_scene)
        require(r, header, STR("type"));
    resource->main_class = godot_attribute(header, STR("type")).text;
    if (str_ends(resource->main_class, STR("Material")))
        r->facts.kind = KIND_MATERIAL;
    struct value uid = godot_attribute(header, STR("uid"));
    if (uid.type)
        godot_claim_uid(r, literal_of(uid));
    if (!check_format(r, godot_attribute(header, STR("format"))))
        r->facts.unread = GAP_UNSUPPORTED;
    return !r->facts.unread;
}

static void report_undeclared(struct resource *resource, struct value use)
{
    struct reader *r = resource->r;
    bool is_external = use.type == VALUE_EXTERNAL;
    const char *tag = is_external ? "ext_resource" : "sub_resource";
    const struct declaration *below = resource_declaration(resource, use);

    emit_finding(
        r,
        &(struct finding){
            .rule = RULE_UNDEFINED_ID,
            .span = use.span,
            .target = use.text,
            .message =
                str_format(r->arena, "no [%s] %shas the id '%.*s', so the file fails to load", tag,
                           below ? "above this line " : "", STR_ARG(use.text)),
            .help = below ? str_format(r->arena, "move that [%s] above its first use", tag)
                          : str_format(r->arena, "restore the [%s], which a merge may have dropped",
                                       tag),
            .cause =
                str_format(r->arena, "%.*s\n%s\n%.*s", STR_ARG(r->path), tag, STR_ARG(use.text)),
            .related = below ? &(struct related){r->path, below->span, STR("declared here")} : NULL,
            .related_count = below != NULL,
        });
}

static void finish(struct resource *resource, const struct tag *last)
{
    struct reader *r = resource->r;

    resource_end_object(resource);
    for (size_t i = 0; i < resource->undeclared.count; i++)
        report_undeclared(resource, resource->undeclared.items[i]);
    animations_finish(resource);
    replication_finish(resource);
    if (resource->scene.has_root)
        godot_facts(r)->scene = scene_finish(r, &resource->scene);
    else if (!last || last->stage != STAGE_MAIN_RESOURCE)
        refuse(resource, resource->text.statement.span,
               resource->is_scene ? STR("the scene ends before its first [node]")
                                  : STR("the file ends before its [resource]"),
               "it may have been cut short: restore it from version control");
}

void godot_read_text_resource(struct reader *r)
{
    struct resource resource = {.r = r};
    const struct tag *tag = NULL;

    if (!read_first_header(&resource))
        return;
    while (godot_next(r, &resource.text, !tag || !tag->has_properties)) {
        if (!resource.text.statement.is_header) {
            resource_read_property(&resource);
            resource_read_scene_property(&resource);
            continue;
        }
        resource_end_object(&resource);
        if (!(tag = accept_tag(&resource, &resource.text.statement, tag)))
            return;
        read_tag(&resource, tag);
    }
    if (!resource.text.fault.message.len)
        finish(&resource, tag);
}
