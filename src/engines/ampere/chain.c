/* Follows requests from the build script, as a build would, to learn which inputs plug-ins open. */
#include "base/path.h"
#include "engines/ampere/ampere.h"

struct build {
    const struct view *view;
    const struct ampere_script *script;
    bool *is_input, *is_opened, *is_included; /* by file index */
    bool *is_rule_reported;
    LIST(const struct file *) opened;    /* in the order of the build, from its script */
    LIST(const struct link *) ambiguous; /* a request for each name that several inputs have */
    bool may_request_more;               /* than could be seen */
};

static struct related rule_place(const struct ampere_settings *settings, size_t rule,
                                 const char *message)
{
    return (struct related){settings->script_path, settings->script.rules.items[rule].span,
                            str_from(message)};
}

static void report_rule(struct build *b, size_t rule, struct finding *finding,
                        struct related request)
{
    if (b->is_rule_reported[rule])
        return;
    b->is_rule_reported[rule] = true;
    finding->path = b->view->graph->main_file->path;
    finding->span = b->script->rules.items[rule].span;
    finding->target = b->script->rules.items[rule].pattern.text;
    finding_relate(b->view->arena, finding, request);
    view_report(b->view, finding);
}

static void check_choice(struct build *b, const struct file *file,
                         const struct ampere_request *request)
{
    struct arena *arena = b->view->arena;
    const struct ampere_rule *rule = &b->script->rules.items[request->rule];
    struct related asked = {file->entry->path, request->span, STR("the request")};

    if (!rule->inputs.count && !rule->has_unread_inputs)
        report_rule(
            b, request->rule,
            &(struct finding){
                .rule = RULE_SCHEMA_ERROR,
                .message = str_format(arena, "this rule has no From, so it cannot build '%.*s'",
                                      STR_ARG(request->name)),
                .help = STR("end the rule with its inputs, such as .From(\"$1.png\")"),
            },
            asked);
    if (request->rival == NOT_FOUND)
        return;
    struct finding tie = {
        .rule = RULE_DUPLICATE_ID,
        .severity = SEVERITY_WARNING,
        .message = str_format(arena,
                              "an earlier rule of the same priority also matches '%.*s', and "
                              "the tool takes that one",
                              STR_ARG(request->name)),
        .help = STR("give the rule that should win a lower number, as in Build(\"...\", -1)"),
    };
    finding_relate(arena, &tie, rule_place(b->view->settings, request->rule, "the earlier rule"));
    report_rule(b, request->rival, &tie, asked);
}

static void report_namesakes(struct build *b, const struct link *link)
{
    struct arena *arena = b->view->arena;
    struct str name = link->symbol->definition->written;
    size_t count = 0;

    for (const struct symbol *symbol = link->symbol; symbol; symbol = symbol->next)
        count++;
    for (const struct symbol *symbol = link->symbol; symbol; symbol = symbol->next) {
        struct finding finding = {
            .rule = RULE_NAME_COLLISION,
            .path = symbol->file->entry->path,
            .target = symbol->definition->written,
            .cause = link->reference->key.text,
            .message = str_format(arena, "%zu inputs are named '%.*s', so '%.*s' cannot be built",
                                  count, STR_ARG(name), STR_ARG(ampere_request_of(link)->name)),
            .help = STR("rename all but one: the Flatten resolver ignores folders and case"),
        };

        finding_relate(
            arena, &finding,
            (struct related){link->from->entry->path, link->reference->span, STR("the request")});
        view_report(b->view, &finding);
    }
}

static bool is_understood(const struct reading *reading, const struct ampere_request *request)
{
    if (!reading || reading->role == AMPERE_OPAQUE_INPUT || reading->role == AMPERE_SHADER)
        return false;
    return reading->role != AMPERE_MATERIAL || str_ends(request->name, STR(".material"));
}

static void enqueue(struct build *b, const struct file *file)
{
    if (b->is_opened[file->index])
        return;
    b->is_opened[file->index] = true;
    LIST_ADD(b->view->arena, &b->opened, file);
}

/* Whatever program a rule runs on a shader, it reads the includes. */
static void add_input(struct build *b, const struct file *input)
{
    const struct reading *reading = file_reading(input, b->view->part);

    b->is_input[input->index] = true;
    if (reading && reading->role == AMPERE_SHADER)
        enqueue(b, input);
}

bool ampere_is_included(const struct view *view, const struct file *file)
{
    return ((const struct build *)view->cache)->is_included[file->index];
}

static void follow(struct build *b, const struct link *link, const struct ampere_request *request)
{
    const struct file *input = link->to;

    if (link->symbol && link->symbol->next) {
        b->may_request_more = true;
        if (b->is_input[input->index])
            return;
        LIST_ADD(b->view->arena, &b->ambiguous, link);
        for (const struct symbol *symbol = link->symbol; symbol; symbol = symbol->next)
            b->is_input[symbol->file->index] = true;
        return;
    }
    add_input(b, input);
    if (!b->script->rules.items[request->rule].has_plug_in)
        return;
    const struct reading *reading = file_reading(input, b->view->part);
    if (!is_understood(reading, request)) {
        b->may_request_more = true;
    } else if (reading->role != AMPERE_BUILD_SCRIPT) {
        enqueue(b, input);
    }
}

static bool is_generated(const struct view *view, const struct link *link)
{
    const struct ampere_settings *settings = view->settings;
    struct key key = link->reference->key;

    if (link->state != LINK_MISSING)
        return link->state == LINK_GENERATED;
    if (key.space == &ampere_file_names)
        return ampere_is_generated(view, key.text);
    /* One rule may take what another has built. */
    return settings->output_folder.len && path_is_within(key.text, settings->output_folder);
}

static const struct ampere_request *first_request(const struct view *view, const struct file *file)
{
    const struct facts *facts = view_facts(view, file);

    return facts ? facts->detail : NULL;
}

static void open_file(struct build *b, const struct file *file)
{
    const struct ampere_rule *rules = b->script->rules.items;

    for (const struct ampere_request *request = first_request(b->view, file); request;
         request = request->next)
        b->may_request_more |= rules[request->rule].has_unread_inputs || request->is_doubtful;
    for (const struct link *link = file->links; link; link = next_link(link)) {
        const struct ampere_request *request = ampere_request_of(link);

        if (ampere_is_include(link) && link->to) {
            b->is_included[link->to->index] = true;
            add_input(b, link->to);
        }
        if (request && link->to)
            follow(b, link, request);
        /* An input that a build makes counts as present, but what it requests cannot be seen. */
        else if (request && is_generated(b->view, link))
            b->may_request_more |= rules[request->rule].has_plug_in;
    }
}

static bool is_unopened(const struct build *b, const struct file *file)
{
    return file_reading(file, b->view->part) && file->entry != b->view->graph->main_file &&
           !b->is_opened[file->index];
}

void *ampere_follow_requests(const struct view *view)
{
    const struct graph *graph = view->graph;
    const struct ampere_settings *settings = view->settings;
    const struct file *script = graph_find_file(graph, graph->main_file);
    struct build *b = ARENA_NEW(view->arena, struct build);

    *b = (struct build){
        .view = view,
        .script = &settings->script,
        .is_opened = ARENA_ARRAY(view->arena, bool, graph->files.count),
        .is_included = ARENA_ARRAY(view->arena, bool, graph->files.count),
        .is_input = ARENA_ARRAY(view->arena, bool, graph->files.count),
        .is_rule_reported = ARENA_ARRAY(view->arena, bool, settings->script.rules.count),
        .may_request_more =
            settings->script.has_unread_start || span_is_set(settings->script.unread_rule),
    };
    if (file_reading(script, view->part))
        LIST_ADD(view->arena, &b->opened, script);
    for (size_t i = 0; i < b->opened.count; i++)
        open_file(b, b->opened.items[i]);
    return b;
}

static struct explanation explain_miss(const struct view *view, struct key key,
                                       const struct ampere_request *request)
{
    bool is_flat = key.space == &ampere_file_names;
    struct str input = is_flat ? key.text : view_show_path(view, key.text);
    struct explanation why = {
        .severity = request->is_doubtful ? SEVERITY_WARNING : SEVERITY_DEFAULT,
        .message = str_format(
            view->arena, "'%.*s' is built from '%.*s', %s%s", STR_ARG(request->name),
            STR_ARG(input), is_flat ? "but no input has that name" : "which does not exist",
            request->is_doubtful ? " (unless a rule that could not be read wins)" : ""),
        .help = STR("add the input, or correct the request"),
        .help_if_near = is_flat ? "correct the request" : NULL,
        .related = {rule_place(view->settings, request->rule, "the rule")},
    };

    if (is_flat && (str_contains(input, STR("/")) || str_contains(input, STR("\\")))) {
        why.help = STR("leave out the folder: the Flatten resolver knows files by name alone");
        why.has_known_cause = true;
    }
    return why;
}

struct resolution ampere_resolve_input(const struct view *view, const struct link *link)
{
    const struct build *b = view->cache;
    const struct ampere_request *request = ampere_request_of(link);

    if (ampere_is_include(link))
        return ampere_resolve_include(view, link);
    if (!request)
        return as_looked_up(link);
    /*
     * What a file asks for counts for nothing until a plug-in opens it. An unopened input is
     * reached all the same, so its requests must lead nowhere, or their targets would count as
     * used.
     */
    if (is_unopened(b, link->from))
        return b->is_input[link->from->index] ? (struct resolution){LINK_IGNORED}
                                              : resolved_as(view, link, LINK_IGNORED, NULL);
    if (is_generated(view, link))
        return resolved_as(view, link, LINK_GENERATED, NULL);
    if (link->state != LINK_MISSING)
        return as_looked_up(link);
    struct explanation why = explain_miss(view, link->reference->key, request);
    return resolved_as(view, link, LINK_MISSING, &why);
}

void ampere_derive(const struct view *view, struct derivation *out)
{
    /* Which formats a rule's program reads is not known, but none reads an empty file. */
    static const struct formats not_empty = {.accepted = MEDIA_ANY_BYTES};
    const struct ampere_settings *settings = view->settings;
    const struct build *b = view->cache;

    for (size_t i = 0; i < view->graph->files.count; i++) {
        const struct file *file = view->graph->files.items[i];
        const struct reading *reading = file_reading(file, view->part);

        if (b->is_input[i] && file->kind & (KIND_TEXTURE | KIND_SOUND | KIND_FONT | KIND_MODEL))
            imply_traits(out, file, (struct file_traits){.formats = &not_empty});
        if (is_unopened(b, file))
            imply_ignored(out, reading);
        else if (reading && reading->role == AMPERE_MATERIAL)
            imply_traits(out, file, (struct file_traits){.kind = KIND_MATERIAL});
    }
    if (b->opened.count && settings->checks_inputs && !b->may_request_more)
        ampere_mark_unused(view, b->is_input, out);
}

void ampere_check_build(const struct view *view)
{
    struct build *b = view->cache;

    for (size_t i = 0; i < b->opened.count; i++)
        for (const struct ampere_request *request = first_request(view, b->opened.items[i]);
             request; request = request->next)
            check_choice(b, b->opened.items[i], request);
    for (size_t i = 0; i < b->ambiguous.count; i++)
        report_namesakes(b, b->ambiguous.items[i]);
}

/* Adds the chain of requests that has the file opened, back to the build script. */
void ampere_review(const struct view *view, struct finding *finding)
{
    struct arena *arena = view->arena;
    const struct file *file = graph_file_at(view->graph, finding->path);

    while (file && ampere_request_of(file->reached_by) && finding->related_count < MOST_RELATED) {
        const struct link *step = file->reached_by;

        finding_relate(arena, finding,
                       (struct related){step->from->entry->path, step->reference->span,
                                        str_format(arena, "requests '%.*s'",
                                                   STR_ARG(ampere_request_of(step)->name))});
        file = step->from;
    }
}
