/* Assembly definitions, as in LoadingAssemblyDefinition.cs and CustomScriptAssembly.cs. */
#include "engines/schema.h"
#include "engines/unity/unity.h"
#include "tree/renames.h"

/* Names collide in any case, but a reference must spell one exactly. */
const struct space unity_assemblies = {
    .noun = "assembly", .missing_rule = RULE_MISSING_ASSET, .resolve = unity_resolve_assembly};

static const struct space folded_names = {
    .noun = "assembly definition",
    .duplicate_rule = RULE_NAME_COLLISION,
    .duplicate_help = "give each its own \"name\": no script compiles until then",
};

/* One that does not resolve is dropped, which is how optional packages are used. */
static const struct site dependency = {.is_mention = true, .is_inclusion = true};
static const struct site extended = {
    .noun = "assembly", .tag = UNITY_SOFT, .missing = SEVERITY_WARNING};

static void refer_to(struct reader *r, const struct site *site, const struct node *name)
{
    struct str text = name->text;
    struct str guid = str_skip(text, STR("GUID:").len);
    size_t quote = name->span.end - 1;

    if (str_eq_nocase(str_slice(text, 0, STR("GUID:").len), STR("GUID:")))
        unity_emit_guid(r, site, guid, span_of(quote - guid.len, quote));
    else if (text.len)
        emit_reference(r, &(struct reference){
                              .site = site,
                              .key = {.space = &unity_assemblies, .text = text},
                              .span = name->span,
                          });
}

static void visit_dependency(const struct visit *visit)
{
    refer_to(visit->walk->reader, &dependency, visit->node);
}

static void visit_extended(const struct visit *visit)
{
    refer_to(visit->walk->reader, &extended, visit->node);
}

static void visit_name(const struct visit *visit)
{
    struct reader *r = visit->walk->reader;
    struct definition name = {.key = {.space = &unity_assemblies, .text = visit->node->text},
                              .span = visit->node->span};

    if (!name.key.text.len) {
        emit_finding(r, &(struct finding){
                            .rule = RULE_SCHEMA_ERROR,
                            .span = name.span,
                            .target = STR("name"),
                            .message = STR("the assembly's name is empty"),
                            .help = STR("give it a name that no other assembly has"),
                        });
        return;
    }
    emit_definition(r, &name);
    name.written = name.key.text;
    name.key = (struct key){.space = &folded_names, .text = str_lower(r->arena, name.written)};
    emit_definition(r, &name);
}

/* JsonUtility passes over a value of the wrong type. */
static const struct shape ignored = {SHAPE_ANY};

void unity_read_assembly(struct reader *r)
{
    static const struct shape name = {SHAPE_TEXT, .visit = visit_name};
    static const struct shape reference = {SHAPE_TEXT, .otherwise = &ignored,
                                           .visit = visit_dependency};
    static const struct shape references = {SHAPE_LIST, .item = &reference, .otherwise = &ignored};
    static const struct field fields[] = {
        {"name", &name, SEVERITY_ERROR}, {"references", &references}, {NULL}};
    static const struct shape shape = {SHAPE_MAP, fields};
    const struct node *assembly = read_json(r, 0);
    const struct node *excluded = node_get(assembly, "excludePlatforms");

    schema_walk(&(struct schema_walk){r}, &shape, assembly, "the assembly definition");
    unity_define_built_assembly(r, assembly);
    if (!assembly)
        emit_open_scope(r, &unity_assemblies, STR(""));
    if (node_length(excluded) && node_length(node_get(assembly, "includePlatforms")))
        emit_finding(r, &(struct finding){
                            .rule = RULE_SCHEMA_ERROR,
                            .span = node_mark(excluded),
                            .target = STR("excludePlatforms"),
                            .message = STR("an assembly cannot both include and exclude platforms"),
                            .help = STR("empty 'includePlatforms' or 'excludePlatforms'"),
                        });
}

void unity_read_assembly_part(struct reader *r)
{
    static const struct shape reference = {SHAPE_TEXT, .otherwise = &ignored,
                                           .visit = visit_extended};
    static const struct field fields[] = {{"reference", &reference, SEVERITY_WARNING}, {NULL}};
    static const struct shape shape = {SHAPE_MAP, fields};

    schema_walk(&(struct schema_walk){r}, &shape, read_json(r, 0), "the assembly reference");
}

/* The editor drops a GUID that leads nowhere before it looks for repeats, but keeps any name. */
static void report_repeat(const struct view *view, const struct link *link)
{
    bool is_sure = link->to || link->reference->key.space == &unity_assemblies;
    struct finding finding =
        finding_at(link, RULE_SCHEMA_ERROR, is_sure ? SEVERITY_ERROR : SEVERITY_WARNING);
    struct str name = link->to ? link->to->entry->name : finding.target;

    finding.message =
        str_format(view->arena, "the assembly '%.*s' is listed twice, so no script compiles%s",
                   STR_ARG(name), is_sure ? "" : " if a package has it");
    finding.help = STR("remove one of the two from 'references'");
    view_report(view, &finding);
}

static void check_repeats(const struct view *view, struct arena *scratch, const struct file *file)
{
    struct map seen = {0};

    for (const struct link *link = file->links; link; link = next_link(link))
        if (link->site == &dependency &&
            !map_add(scratch, &seen, link->to ? link->to->entry->path : link->reference->key.text))
            report_repeat(view, link);
}

static struct str name_of(const struct view *view, const struct file *assembly)
{
    const struct facts *facts = view_facts(view, assembly);

    return facts && facts->definition_count && facts->definitions[0].key.space == &unity_assemblies
               ? facts->definitions[0].key.text
               : STR("");
}

/*
 * Empty unless the link names an assembly that the base had, and whose file now has another name.
 */
static struct str new_name_of(const struct view *view, const struct link *link)
{
    const struct graph *graph = view->graph;
    const struct symbol *former = graph_lookup(graph->base, link->reference->key);

    return former ? name_of(view, graph_file_at(
                                      graph, renamed_to(graph->renames, former->file->entry->path)))
                  : STR("");
}

/* The editor does not follow a rename, and drops the old name without a word. */
static void check_renames(const struct view *view, const struct file *file)
{
    for (const struct link *link = file->links; link; link = next_link(link)) {
        if (link->state != LINK_MISSING || link->site != &dependency ||
            link->reference->key.space != &unity_assemblies)
            continue;
        struct str name = new_name_of(view, link);
        if (!name.len)
            continue;
        struct finding finding = finding_at(link, RULE_STALE_REFERENCE, SEVERITY_WARNING);
        finding.message =
            str_format(view->arena,
                       "the assembly '%.*s' is now named '%.*s', so the editor drops this "
                       "reference, and code that needs it does not compile",
                       STR_ARG(finding.target), STR_ARG(name));
        finding.help = STR("write its present name");
        view_report(view, &finding);
    }
}

static void report_sharing(const struct view *view, const struct entry *file,
                           const struct entry *other)
{
    struct finding finding = {
        .rule = RULE_SCHEMA_ERROR,
        .path = file->path,
        .target = other->name,
        .cause = other->parent->path,
        .message =
            str_format(view->arena, "'%s' and '%s' both claim their folder, so no script compiles",
                       other->name.ptr, file->name.ptr),
        .help = STR("keep one .asmdef or .asmref in each folder"),
    };

    finding_relate(view->arena, &finding,
                   (struct related){other->path, WHOLE_FILE, STR("the other")});
    view_report(view, &finding);
}

void unity_check_assemblies(const struct view *view)
{
    const struct graph *graph = view->graph;
    struct arena scratch = {0};
    struct map by_folder = {0};

    for (size_t i = 0; i < graph->readings.count; i++) {
        const struct reading *reading = graph->readings.items[i];

        if (reading->part != view->part ||
            (reading->role != UNITY_ASSEMBLY && reading->role != UNITY_ASSEMBLY_PART))
            continue;
        const struct entry *entry = reading->file->entry;
        void **first = map_place(&scratch, &by_folder, entry->parent->path);
        if (*first)
            report_sharing(view, entry, *first);
        else
            *first = (void *)entry;
        check_repeats(view, &scratch, reading->file);
        if (graph->base)
            check_renames(view, reading->file);
    }
    arena_free(&scratch);
}
