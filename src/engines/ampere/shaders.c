/* What the shader compiler needs: the files that a shader includes, and its entry point. */
#include "base/path.h"
#include "engines/ampere/ampere.h"
#include "syntax/named_files.h"

/* The tool runs only on Windows. */
static const struct site include_site = {
    .noun = "include",
    .wrong_case = SEVERITY_WARNING,
    .consequence = "so the shader does not compile",
};
static const struct site conditional_site = {.noun = "include", .is_mention = true};
static const struct site entry_site = {.is_weak = true};

static struct resolution resolve_entry_point(const struct view *view, const struct link *link);
static bool list_functions(const struct view *view, const struct link *link, name_taker *take,
                           void *context);

/* The scope of a definition is its shader's path. A reference has none: its request says where. */
static const struct space functions = {
    .noun = "function",
    .missing_rule = RULE_UNDEFINED_ID,
    .resolve = resolve_entry_point,
    .resolves_last = true,
    .list_names = list_functions,
};

bool ampere_is_include(const struct link *link)
{
    return link->reference && (link->site == &include_site || link->site == &conditional_site);
}

static void refer_to_include(struct reader *r, const struct named_file *include)
{
    struct spelling beside = {.folder = path_folder(r->path), .may_climb = true};

    emit_reference(
        r, &(struct reference){
               .site = include->is_conditional ? &conditional_site : &include_site,
               .key = {&path_space, .text = ampere_path(r->arena, beside.folder, include->text)},
               .span = include->span,
               .written = include->text,
               .spelling = &beside,
           });
}

/* Outside all brackets, a function's name follows its type and precedes its parameters. */
static void define_functions(struct reader *r, struct code code)
{
    int depth = 0;

    for (size_t i = 0; i < code.count; i++) {
        const struct token *token = &code.tokens[i];

        depth += token_is(token, "{") + token_is(token, "(") + token_is(token, "[");
        depth -= token_is(token, "}") + token_is(token, ")") + token_is(token, "]");
        if (token_is(token, "#") &&
            (token_is(token + 1, "define") || token_is(token + 1, "include")))
            emit_open_scope(r, &functions, r->path);
        if (!depth && token->type == TOKEN_WORD && token_is(token + 1, "("))
            emit_definition(r, &(struct definition){.key = {&functions, r->path, token->text},
                                                    .span = token->span});
    }
    /* The branches of an #if may each open a bracket that is closed only once. */
    if (depth)
        emit_open_scope(r, &functions, r->path);
}

void ampere_read_shader(struct ampere_requester *q)
{
    struct reader *r = q->r;
    struct str text;
    struct code code = {0};

    if (read_text(r, &text, NULL))
        code = read_code_in(r, text, LANGUAGE_C);
    if (!code.tokens) {
        emit_open_scope(r, &functions, r->path);
        return;
    }
    struct named_files includes = shader_includes(r->arena, code, text);
    r->facts.quoting = includes.quoting;
    for (size_t i = 0; i < includes.names.count; i++)
        if (includes.names.items[i].text.len)
            refer_to_include(r, &includes.names.items[i]);
    define_functions(r, code);
}

void ampere_refer_to_entry_point(struct reader *r, const struct node *name)
{
    emit_reference(r, &(struct reference){.site = &entry_site,
                                          .key = {&functions, .text = name->text},
                                          .span = name->span});
}

/* The shader that the request just before the link is built from, or null. */
static const struct file *shader_of(const struct view *view, const struct link *link)
{
    const struct link *input = link - 1;
    const struct reading *reading = file_reading(input->to, view->part);

    return input->state != LINK_IGNORED && reading && reading->role == AMPERE_SHADER &&
                   !(input->symbol && input->symbol->next)
               ? input->to
               : NULL;
}

static struct resolution resolve_entry_point(const struct view *view, const struct link *link)
{
    const struct ampere_settings *settings = view->settings;
    const struct file *shader = shader_of(view, link);

    if (!shader)
        return (struct resolution){LINK_EXCUSED};
    struct key key = {&functions, shader->entry->path, link->reference->key.text};
    const struct symbol *function = graph_lookup(view->graph, key);
    if (function)
        return resolved_to(function);
    if (!settings->runs_hlsl_compiler)
        return (struct resolution){LINK_EXCUSED};
    if (graph_is_open(view->graph, &functions, key.scope))
        return (struct resolution){LINK_OPEN};
    return resolved_as(
        view, link, LINK_MISSING,
        &(struct explanation){
            .message = str_format(
                view->arena, "'%s' has no function named '%.*s', so the shader does not compile",
                shader->entry->name.ptr, STR_ARG(key.text)),
            .help = STR("name one of its functions as the 'EntryPoint'"),
            .cause = str_concat(view->arena, key.scope, key.text),
        });
}

static bool list_functions(const struct view *view, const struct link *link, name_taker *take,
                           void *context)
{
    const struct facts *facts = view_facts(view, shader_of(view, link));

    for (size_t i = 0; facts && i < facts->definition_count; i++)
        if (facts->definitions[i].key.space == &functions)
            take(context, facts->definitions[i].key.text,
                 graph_lookup(view->graph, facts->definitions[i].key));
    return true;
}

struct resolution ampere_resolve_include(const struct view *view, const struct link *link)
{
    const struct ampere_settings *settings = view->settings;
    struct explanation why = {.doubt = "it works only if the compiler's /I folder has it"};

    /* The compiler also looks beside each file that led to this one. */
    if (!settings->has_include_folders && !ampere_is_included(view, link->from))
        return as_looked_up(link);
    if (!settings->has_include_folders)
        why.doubt = "it works only if it is beside a shader that includes this file";
    return link->state == LINK_MISSING ? resolved_as(view, link, LINK_MISSING, &why)
                                       : as_looked_up(link);
}
