/*
 * Code actions: the repairs that `fix` would make, the name that was probably meant, and `ignore`.
 */
#include "base/nearest.h"
#include "edit/repair.h"
#include "edit/spell.h"
#include "lsp/diagnostics.h"
#include "lsp/ignoring.h"
#include "lsp/request.h"
#include "lsp/uri.h"
#include "lsp/workspace_edit.h"
#include "rules/table.h"

/* One line may hold a whole file. */
enum {
    MOST_RESULTS = 50
};

struct action_list {
    struct request *request;
    const struct checked_tree *checked;
    struct str path; /* of the document, as a result shows it */
    size_t results;
    struct file_history history;
    struct repairer repairer; /* its tree is null until a repair is asked for */
    const struct result *first_fixable;
};

/* Frees the edit. Returns whether the client can be offered it. With no result, it is a source
 * action. */
static bool offer(const struct action_list *actions, const struct result *result, struct edit *edit,
                  struct str title, bool is_certain)
{
    struct text_cache *texts = &actions->request->texts;
    bool is_usable = !edit->refusals.count && !edit_is_empty(edit) &&
                     client_can_apply(&texts->session->client, edit);

    if (is_usable) {
        struct buffer *out = &actions->request->result;

        json_open_object(out, NULL);
        /* A title starts with a verb of ours in lower case. */
        json_put_text(out, "title",
                      str_format(&actions->request->arena, "%c%.*s", title.ptr[0] - ('a' - 'A'),
                                 STR_ARG(str_skip(title, 1))));
        json_put_word(out, "kind", result ? "quickfix" : FIX_ALL_KIND);
        if (texts->session->client.takes_preferred_actions)
            json_put_bool(out, "isPreferred", is_certain);
        json_open_array(out, "diagnostics");
        if (result)
            add_diagnostic(texts, out, edit->tree, result);
        json_close_array(out);
        add_workspace_edit(texts, out, "edit", edit);
        json_close_object(out);
    }
    edit_free(edit);
    return is_usable;
}

/* Git is asked anew for each request, since the server gets no news of commits. */
static struct checkout *open_checkout(struct tree *tree)
{
    struct checkout *checkout = checkout_new(tree_location(tree));
    const char *problem;
    struct tree *disk = tree_open_disk(tree_location(tree), &problem);

    /* This is how the checkout learns what is left out of it. */
    if (disk)
        tree_free(checkout_complete(checkout, disk));
    return checkout;
}

/* Adds the finding's repair to the edit, and returns its title; empty if it has none. */
static struct str add_repair(struct action_list *actions, struct edit *edit,
                             const struct result *result)
{
    const struct project_set *projects = &actions->checked->discovered;
    struct analysis *const *analysis = projects->analyses;

    if (!result->finding || !result->finding->repair.type)
        return STR("");
    while (!*analysis || (*analysis)->graph != result->graph)
        analysis++;
    if (!actions->repairer.tree) {
        actions->history.checkout = open_checkout(edit->tree);
        actions->repairer = (struct repairer){edit->tree, &actions->history, projects->analyses,
                                              projects->projects.count, .is_only_round = true};
    }
    struct decision decision = decide_repair(&actions->repairer, *analysis, result->finding);
    if (!plan_repair(&actions->repairer, edit, *analysis, result->finding, &decision))
        return STR("");
    return repair_title(&actions->request->arena, result->finding, &decision.repair);
}

static bool offer_repair(struct action_list *actions, const struct result *result)
{
    struct edit edit = {.tree = current_tree(actions->checked)};
    struct str title = add_repair(actions, &edit, result);

    return offer(actions, result, &edit, title, true);
}

/*
 * Editors may run "fix all" at each save, so it changes the document's own text and nothing else.
 */
static bool mends_own_text(const struct action_list *actions, const struct result *result)
{
    const struct repair *repair = result->finding ? &result->finding->repair : NULL;

    return repair && (repair->type == REPAIR_NAME || repair->type == REPAIR_BYTES) &&
           str_eq(result->place.shown_path, actions->path) &&
           str_eq(repair_path(result->finding, repair), result->place.path);
}

/* `result` is the finding at the cursor, or null for the source action. */
static void offer_all_repairs(struct action_list *actions, const struct result *result)
{
    const result_list *results = &actions->checked->report.results;
    struct edit edit = {.tree = current_tree(actions->checked)};
    size_t count = 0;

    for (size_t i = 0; i < results->count; i++)
        if (mends_own_text(actions, &results->items[i]))
            count += add_repair(actions, &edit, &results->items[i]).len != 0;
    edit.refusals.count = 0; /* a repair that was refused has added nothing */
    if (count > (result ? 1 : 0))
        offer(actions, result, &edit,
              str_format(&actions->request->arena, "fix all that can be fixed in this file (%zu)",
                         count),
              false);
    else
        edit_free(&edit);
}

static void offer_ignoring(const struct action_list *actions, const struct result *result)
{
    struct edit edit = {.tree = current_tree(actions->checked)};

    if (result->rule && result->rule != RULE_UNUSED_CONFIG && plan_ignoring(&edit, result))
        offer(actions, result, &edit,
              str_format(&actions->request->arena, "ignore this %s, with a reason in " CONFIG_NAME,
                         rule_row(result->rule)->name),
              false);
    else
        edit_free(&edit);
}

static void offer_suggestion(const struct action_list *actions, const struct result *result)
{
    struct edit edit = {.tree = current_tree(actions->checked)};
    struct str text = texts_lines(&actions->request->texts, edit.tree, result->place.path)->text;
    struct span span = result->place.location.span;
    struct span inner = span_within_quotes(text, span);
    struct str name = result->suggestion;
    struct nearest marked = {.wanted = str_slice(text, inner.start, inner.end)};

    if (!name.len)
        return;
    /* The target may be the key that is missing, and the mark on the one that is misspelt. */
    nearest_offer(&marked, name, NULL);
    struct str old = marked.best.len ? marked.wanted : result->target;
    if (!old.len || str_eq(old, name))
        return;
    edit_replace_name(&edit, result->place.path,
                      file_quoting(graph_file_at(result->graph, result->place.path)), span, old,
                      name);
    offer(actions, result, &edit,
          str_format(&actions->request->arena, "write '%.*s'", STR_ARG(name)), false);
}

/* Whole lines count, as editors ask with just the cursor. */
static void offer_in_range(struct action_list *actions, const struct result *result)
{
    struct request *request = actions->request;
    struct lines *lines =
        texts_lines(&request->texts, current_tree(actions->checked), result->place.path);
    struct span marked = result->place.location.span;
    struct span asked;

    if (!lines_read_range(lines, param(request->params, "range"), &asked) ||
        lines_line(lines, marked.end) < lines_line(lines, asked.start) ||
        lines_line(lines, marked.start) > lines_line(lines, asked.end))
        return;
    actions->results++;
    if (!offer_repair(actions, result))
        offer_suggestion(actions, result);
    else if (!actions->first_fixable && mends_own_text(actions, result))
        actions->first_fixable = result;
    offer_ignoring(actions, result);
}

/* A kind that the client asks for includes those below it: "source" includes "source.fixAll". */
static bool asks_for(const struct request *request, const char *kind)
{
    const struct node *only = param(request->params, "context.only");

    for (size_t i = 0; i < node_length(only); i++) {
        struct str rest = str_from(kind);

        if (str_take_prefix(&rest, node_string(node_item(only, i))) &&
            (!rest.len || rest.ptr[0] == '.'))
            return true;
    }
    return false;
}

static void offer_for_tree(struct action_list *actions)
{
    const struct request *request = actions->request;
    const result_list *results = &actions->checked->report.results;
    bool wants_fixes =
        !node_length(param(request->params, "context.only")) || asks_for(request, "quickfix");

    for (size_t i = 0; wants_fixes && i < results->count && actions->results < MOST_RESULTS; i++)
        if (str_eq(results->items[i].place.shown_path, actions->path))
            offer_in_range(actions, &results->items[i]);
    if (actions->first_fixable)
        offer_all_repairs(actions, actions->first_fixable);
    if (asks_for(request, FIX_ALL_KIND))
        offer_all_repairs(actions, NULL);
    if (!actions->repairer.tree)
        return;
    repairer_free(&actions->repairer);
    history_free(&actions->history);
    checkout_free(actions->history.checkout);
}

void handle_code_action(struct request *request)
{
    struct str path =
        uri_to_real_path(&request->arena, param_text(request->params, "textDocument.uri"));
    size_t results = 0;

    if (!request->session->client.takes_code_actions)
        return;
    json_open_array(&request->result, NULL);
    for (const struct checked_tree *checked = request->session->trees; checked && !results;
         checked = checked->next) {
        struct action_list actions = {request, checked, str_skip(path, 1)};

        offer_for_tree(&actions);
        results = actions.results;
    }
    json_close_array(&request->result);
}
