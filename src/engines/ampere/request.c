/* From a request to its inputs, as in BuildContext.cs and Resolvers.cs. */
#include "base/path.h"
#include "base/unicode.h"
#include "engines/ampere/ampere.h"

const struct space ampere_file_names = {
    .noun = "input", .missing_rule = RULE_MISSING_ASSET, .resolve = ampere_resolve_input};

/* The tool runs only on Windows. */
static const struct site input_site = {.noun = "input", .wrong_case = SEVERITY_WARNING};

const struct ampere_request *ampere_request_of(const struct link *link)
{
    if (!link || link->site != &input_site)
        return NULL;
    return link->reference->detail;
}

struct str ampere_path(struct arena *arena, struct str folder, struct str written)
{
    struct str path = str_replace_char(arena, written, '\\', '/');

    if (is_letter(str_at(path, 0)) && str_at(path, 1) == ':')
        return str_concat(arena, STR("/"), path);
    return path_tidy(arena, str_starts(path, STR("/")) ? path : path_join(arena, folder, path));
}

struct ampere_requester ampere_requester(struct reader *r)
{
    const struct ampere_settings *settings = r->settings;
    size_t count = settings->script.rules.count;

    return (struct ampere_requester){
        .r = r,
        .settings = settings,
        .matchers = ARENA_ARRAY(r->arena, struct matcher *, count),
        .has_given_up = ARENA_ARRAY(r->arena, bool, count),
    };
}

static enum regex_result match(struct ampere_requester *q, size_t rule, struct str name,
                               struct span span)
{
    const struct ampere_pattern *pattern = &q->settings->script.rules.items[rule].pattern;

    if (q->has_given_up[rule])
        return REGEX_GAVE_UP;
    if (!q->matchers[rule])
        q->matchers[rule] = matcher_new(q->r->arena, pattern->regex);
    enum regex_result result = matcher_find(q->matchers[rule], name, 0);
    if (result == REGEX_GAVE_UP) {
        q->has_given_up[rule] = true;
        emit_too_large(q->r, span,
                       str_format(q->r->arena, "matching the pattern '%.*s' takes too long",
                                  STR_ARG(pattern->text)));
    }
    return result;
}

/* The lowest priority wins, and of equals the first. False if that cannot be told. */
static bool choose_rule(struct ampere_requester *q, size_t rules_seen,
                        struct ampere_request *request)
{
    const struct ampere_rule *rules = q->settings->script.rules.items;
    bool has_computed_priority = false;
    size_t matches = 0;

    for (size_t i = 0; i < rules_seen; i++) {
        enum regex_result result = match(q, i, request->name, request->span);

        if (result == REGEX_GAVE_UP)
            return false;
        if (result == REGEX_NO_MATCH)
            continue;
        has_computed_priority |= rules[i].is_priority_computed;
        if (!matches++ || rules[i].priority < rules[request->rule].priority) {
            request->rule = i;
            request->rival = NOT_FOUND;
        } else if (rules[i].priority == rules[request->rule].priority &&
                   request->rival == NOT_FOUND) {
            request->rival = i;
        }
    }
    if (has_computed_priority && matches > 1) {
        request->is_doubtful = true;
        request->rival = NOT_FOUND;
    }
    return true;
}

/* Whether a pattern such as "/(.*)\.tex/" would match, were its slashes not part of it. */
static bool matches_but_for_slashes(struct ampere_requester *q, size_t rule, struct str name)
{
    return ampere_is_regex(q->settings->script.rules.items[rule].pattern.text) &&
           !q->has_given_up[rule] && q->matchers[rule] &&
           matcher_find(q->matchers[rule], str_format(q->r->arena, "/%.*s/", STR_ARG(name)), 0) ==
               REGEX_MATCH;
}

static void explain_no_rule(struct ampere_requester *q, size_t rules_seen, struct finding *finding)
{
    const struct ampere_script *script = &q->settings->script;
    struct str name = finding->target;

    finding->help = STR("correct the name, whose case matters, or add a Build rule for it");
    for (size_t i = 0; i < script->rules.count; i++) {
        if (i >= rules_seen && match(q, i, name, finding->span) == REGEX_MATCH)
            finding->help = STR("move this below its rule: Start sees only the rules above it");
        else if (matches_but_for_slashes(q, i, name))
            finding->help = STR("the tool keeps the slashes around a regular expression as part of "
                                "it, whatever its README says: write the rule with wildcards");
        else
            continue;
        finding_relate(q->r->arena, finding,
                       (struct related){q->settings->script_path, script->rules.items[i].span,
                                        STR("the rule that is meant")});
        return;
    }
}

static void report_no_rule(struct ampere_requester *q, const struct ampere_demand *demand,
                           const struct ampere_request *request)
{
    const char *doubt = request->is_doubtful ? ", unless one that could not be read does" : "";
    struct finding finding = {
        .rule = RULE_MISSING_ASSET,
        .severity =
            request->is_doubtful || demand->may_be_other_text ? SEVERITY_WARNING : SEVERITY_ERROR,
        .span = request->span,
        .target = request->name,
        .message =
            str_format(q->r->arena, "no rule builds '%.*s'%s", STR_ARG(request->name), doubt),
    };

    explain_no_rule(q, demand->rules_seen, &finding);
    emit_finding(q->r, &finding);
}

static struct key resolve(struct arena *arena, const struct ampere_settings *settings,
                          struct str input)
{
    if (settings->script.resolver == AMPERE_FLATTEN)
        return (struct key){.space = &ampere_file_names, .text = text_fold(arena, input)};
    if (settings->script.resolver == AMPERE_NAMESPACE) {
        struct str name = path_name(str_replace_char(arena, input, '\\', '/'));
        size_t dot = str_find_last(name, '.');

        input = str_concat(arena, str_replace_char(arena, str_slice(name, 0, dot), '.', '/'),
                           str_skip(name, dot));
    }
    return (struct key){.space = &path_space,
                        .text = ampere_path(arena, settings->input_folder, input)};
}

/* How to ask for another file instead. Null unless one part of what is written makes the path. */
static const struct spelling *spelling_of(struct arena *arena,
                                          const struct ampere_settings *settings,
                                          struct str written, const struct ampere_expansion *input)
{
    if (settings->script.resolver == AMPERE_FLATTEN || input->substitutions != 1 ||
        input->from.end > written.len)
        return NULL;
    struct spelling *spelling = ARENA_NEW(arena, struct spelling);
    struct str before =
        str_replace_char(arena, str_slice(input->text, 0, input->to.start), '\\', '/');
    *spelling = (struct spelling){
        .prefix = str_slice(written, 0, input->from.start),
        .folder = settings->input_folder,
        .stem_prefix = before,
        .suffix = str_skip(input->text, input->to.end),
        .ending = str_skip(written, input->from.end),
        .is_dotted = settings->script.resolver == AMPERE_NAMESPACE,
    };
    /* It must lead where the resolver does. */
    struct str slashed = str_replace_char(arena, written, '\\', '/');
    return str_eq(path_key(arena, spelling, slashed).text,
                  resolve(arena, settings, input->text).text)
               ? spelling
               : NULL;
}

static void refer_to_inputs(struct ampere_requester *q, const struct ampere_demand *demand,
                            const struct ampere_request *request)
{
    struct reader *r = q->r;
    const struct ampere_rule *rule = &q->settings->script.rules.items[request->rule];
    /* A new name for one input would lose the others. */
    bool can_rewrite = demand->written.len && rule->inputs.count == 1 && !rule->has_unread_inputs;

    for (size_t i = 0; i < rule->inputs.count; i++) {
        struct ampere_expansion input =
            ampere_expand(r->arena, &rule->pattern, q->matchers[request->rule], request->name,
                          rule->inputs.items[i]);
        const struct spelling *spelling =
            can_rewrite ? spelling_of(r->arena, q->settings, demand->written, &input) : NULL;

        emit_reference(r, &(struct reference){
                              .site = &input_site,
                              .key = resolve(r->arena, q->settings, input.text),
                              .span = demand->span,
                              .written = demand->written.len ? demand->written : request->name,
                              .spelling = spelling,
                              .detail = request,
                          });
    }
}

void ampere_request(struct ampere_requester *q, const struct ampere_demand *demand)
{
    struct ampere_request *request = ARENA_NEW(q->r->keep, struct ampere_request);

    *request = (struct ampere_request){
        .name = str_copy(q->r->keep, utf8_mended(q->r->arena, demand->name)),
        .span = demand->span,
        .rule = NOT_FOUND,
        .rival = NOT_FOUND,
        .is_doubtful = span_is_set(q->settings->script.unread_rule),
    };
    if (!choose_rule(q, demand->rules_seen, request))
        return;
    if (request->rule == NOT_FOUND) {
        report_no_rule(q, demand, request);
        return;
    }
    if (q->last)
        q->last->next = request;
    else
        q->r->facts.detail = request;
    q->last = request;
    if (q->settings->checks_inputs)
        refer_to_inputs(q, demand, request);
}
