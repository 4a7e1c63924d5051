/*
 * What each file asks for. The tool itself reads only the build script; materials, packages and
 * AssetRef are the conventions of its author's plug-ins.
 */
#include "base/path.h"
#include "base/unicode.h"
#include "engines/ampere/ampere.h"

/* In tokens. */
enum {
    LONGEST_TYPE = 64
};

static const struct site folder_site = {
    .noun = "input folder",
    .consequence = "so nothing can be built",
    .wrong_case = SEVERITY_WARNING,
    .takes_folder = true,
    .is_weak = true,
};
static const struct site idle_folder_site = {
    .missing = SEVERITY_OFF, .takes_folder = true, .is_weak = true};

static void read_input_path(struct reader *r, const struct ampere_script *script)
{
    struct spelling spelling = {.folder = path_folder(r->path), .may_climb = true};
    const struct token *path = script->input_path;

    if (span_is_set(script->unclear_setting))
        emit_finding(r,
                     &(struct finding){
                         .rule = RULE_PARTLY_CHECKED,
                         .span = script->unclear_setting,
                         .message = STR("no inputs were checked, since only running the script "
                                        "shows where they are"),
                         .help = STR("set Env.InputPath once to a literal, outside any block, and "
                                     "use one of the tool's own resolvers"),
                     });
    else if (path && path->text.len)
        emit_reference(r, &(struct reference){
                              .site = script->starts.count ? &folder_site : &idle_folder_site,
                              .key = {.space = &path_space,
                                      .text = ampere_path(r->arena, spelling.folder, path->text)},
                              .span = path->span,
                              .written = path->text,
                              .spelling = &spelling,
                          });
}

static void check_input_path_is_set(struct reader *r, const struct ampere_script *script)
{
    const struct token *path = script->input_path;
    bool is_emptied = path && !path->text.len && !span_is_set(script->unclear_setting);
    bool builds = script->starts.count || (script->has_unread_start && script->rules.count);

    if (!builds || (script->sets_input_path && !is_emptied))
        return;
    struct finding finding = {
        .rule = RULE_SCHEMA_ERROR,
        .span =
            script->rules.count ? script->rules.items[0].span : script->starts.items[0].name->span,
        .target = STR("Env.InputPath"),
        .message = STR("the script gives 'Env.InputPath' no folder, so no input can be found"),
        .help = STR("start the script with a line such as Env.InputPath = \"Content\";"),
    };
    if (path)
        finding.span = path->span;
    emit_finding(r, &finding);
}

static void read_start(struct ampere_requester *q, const struct ampere_start *start)
{
    const struct ampere_settings *settings = q->r->settings;
    struct ampere_demand demand = {.span = start->name->span, .rules_seen = start->rules_above};

    if (!start->is_package_loop) {
        demand.name = demand.written = start->name->text;
        ampere_request(q, &demand);
        return;
    }
    for (size_t i = 0; i < settings->packages.count; i++) {
        demand.name = str_concat(q->r->arena, settings->packages.items[i], STR("/package"));
        ampere_request(q, &demand);
    }
}

static void read_build_script(struct ampere_requester *q)
{
    const struct ampere_script *script = &((const struct ampere_settings *)q->r->settings)->script;
    struct str text;

    /* It has been parsed, but only a reader reports a file that gives no tokens. */
    if (!read_text(q->r, &text, NULL) || !read_code(q->r, LANGUAGE_CSHARP).tokens)
        return;
    if (span_is_set(script->unclosed_bracket))
        emit_finding(q->r, &(struct finding){
                               .rule = RULE_SYNTAX_ERROR,
                               .severity = SEVERITY_WARNING,
                               .span = script->unclosed_bracket,
                               .message = STR("this bracket seems never to close, so the rest of "
                                              "the script was not checked"),
                               .help = STR("close it"),
                           });
    read_input_path(q->r, script);
    check_input_path_is_set(q->r, script);
    for (size_t i = 0; i < script->starts.count; i++)
        read_start(q, &script->starts.items[i]);
}

/* A request by a plug-in, which runs once every rule has been declared. */
static struct ampere_demand demand_for(const struct reader *r, struct str name, struct span span)
{
    const struct ampere_settings *settings = r->settings;

    return (struct ampere_demand){name, span, name, settings->script.rules.count, false};
}

static const struct node *read_lenient_json(struct reader *r)
{
    struct str text;

    if (!read_text(r, &text, NULL))
        return NULL;
    struct json_document document = json_parse(r->arena, text, 0);
    if (document.root)
        return document.root;
    if (document.fault.is_limit) {
        emit_syntax_fault(r, &document.fault);
        return NULL;
    }
    emit_finding(r, &(struct finding){
                        .rule = RULE_SYNTAX_ERROR,
                        .severity = SEVERITY_WARNING,
                        .span = document.fault.span,
                        .message = str_format(r->arena, "%.*s (a lenient plug-in may accept it)",
                                              STR_ARG(document.fault.message)),
                        .help = document.fault.help,
                    });
    document = json_parse(r->arena, text, JSON_COMMENTS);
    r->facts.is_opaque = !document.root;
    return document.root;
}

static void read_shader(struct ampere_requester *q, const struct node *material, const char *key)
{
    static const char *const parts[] = {"Name", "EntryPoint", "Profile"};
    const struct node *shader = node_get(material, key);
    const struct node *values[COUNT_OF(parts)];
    struct arena *arena = q->r->arena;

    if (!node_is(shader, NODE_MAP))
        return;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        values[i] = node_get(shader, parts[i]);
        if (node_is(values[i], NODE_STRING))
            continue;
        emit_finding(q->r,
                     &(struct finding){
                         .rule = RULE_SCHEMA_ERROR,
                         .span = node_mark(values[i] ? values[i] : shader),
                         .target = str_from(parts[i]),
                         .message = str_format(arena, "'%s' has no text for '%s'", key, parts[i]),
                         .help = STR("a shader needs a 'Name', an 'EntryPoint' and a 'Profile'"),
                     });
        return;
    }
    struct ampere_demand demand = demand_for(q->r, values[0]->text, values[0]->span);
    demand.name = str_format(arena, "%.*s.%.*s.%.*s.shader", STR_ARG(values[0]->text),
                             STR_ARG(values[1]->text), STR_ARG(values[2]->text));
    ampere_request(q, &demand);
}

static void read_material(struct ampere_requester *q)
{
    const struct node *material = read_lenient_json(q->r);

    read_shader(q, material, "VertexShader");
    read_shader(q, material, "PixelShader");
}

static void read_package_list(struct ampere_requester *q, const struct node *list)
{
    for (size_t i = 0; i < node_length(list); i++) {
        const struct node *item = node_item(list, i);
        struct ampere_demand demand = demand_for(q->r, item->text, item->span);

        demand.may_be_other_text = true;
        if (item->type == NODE_STRING)
            ampere_request(q, &demand);
    }
}

/* The format is not published, so any list near the top is taken for one of assets. */
static void read_package(struct ampere_requester *q)
{
    const struct node *package = read_lenient_json(q->r);

    read_package_list(q, package);
    for (size_t i = 0; node_is(package, NODE_MAP) && i < package->count; i++)
        read_package_list(q, package->members[i].value);
}

/* The token after type arguments such as `<List<Gfx.Texture>>`; `token` itself if it starts none.
 */
static const struct token *after_type_arguments(const struct token *token)
{
    int depth = 0;

    for (const struct token *at = token;
         token_is(token, "<") && at - token < LONGEST_TYPE && at->type != TOKEN_END; at++) {
        if (at->type != TOKEN_WORD &&
            (at->type != TOKEN_SIGN || !str_among(at->text, "< > . , ? [ ]")))
            break;
        depth += token_is(at, "<") - token_is(at, ">");
        if (!depth)
            return at + 1;
    }
    return token;
}

/* A declaration's name follows its type, and so does that of its parameter. */
static bool is_declaration(const struct token *name, const struct token *open,
                           const struct token *first)
{
    if (name > first && name[-1].type == TOKEN_WORD && !name->starts_line &&
        !str_among(name[-1].text, "return new await in else throw"))
        return true;
    return open[1].type == TOKEN_WORD && open[2].type == TOKEN_WORD &&
           !str_among(open[1].text, "new await ref in") && !str_among(open[2].text, "as is switch");
}

/* The `(` of a call, with arguments, of a name that holds AssetRef; or null. */
static const struct token *asset_ref_at(const struct token *token, const struct token *first)
{
    if (token->type != TOKEN_WORD || !str_contains(token->text, STR("AssetRef")))
        return NULL;
    const struct token *open = after_type_arguments(token + 1);
    return token_is(open, "(") && !token_is(open + 1, ")") && !is_declaration(token, open, first)
               ? open
               : NULL;
}

static void read_asset_refs(struct ampere_requester *q)
{
    struct code code = read_code(q->r, LANGUAGE_CSHARP);

    for (size_t i = 0; i < code.count; i++) {
        const struct token *call = &code.tokens[i];
        const struct token *open = asset_ref_at(call, code.tokens);
        const struct token *name = open ? call_literal(open, 0) : NULL;

        if (name) {
            struct ampere_demand demand = demand_for(q->r, name->text, name->span);

            ampere_request(q, &demand);
        } else if (open) {
            emit_finding(
                q->r,
                &(struct finding){
                    .rule = RULE_DYNAMIC_REFERENCE,
                    .span = call->span,
                    .target = call->text,
                    .message = str_format(q->r->arena,
                                          "'%.*s' is not given a literal name, so the "
                                          "build cannot tell which asset it needs",
                                          STR_ARG(call->text)),
                    .help = STR("write the name as one string, or list the asset in a package"),
                });
        }
    }
}

void ampere_read(struct reader *r)
{
    static void (*const readers[])(struct ampere_requester *) = {
        [AMPERE_BUILD_SCRIPT] = read_build_script,
        [AMPERE_MATERIAL] = read_material,
        [AMPERE_PACKAGE] = read_package,
        [AMPERE_CODE] = read_asset_refs,
    };
    const struct ampere_settings *settings = r->settings;

    if (settings->checks_inputs && settings->script.resolver == AMPERE_FLATTEN &&
        path_is_within(r->path, settings->input_folder))
        emit_definition(r, &(struct definition){
                               .key = {.space = &ampere_file_names,
                                       .text = text_fold(r->arena, path_name(r->path))},
                               .written = path_name(r->path),
                           });
    if (readers[r->role]) {
        struct ampere_requester requester = ampere_requester(r);

        readers[r->role](&requester);
    }
}
