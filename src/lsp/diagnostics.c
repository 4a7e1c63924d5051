#include "lsp/diagnostics.h"

#include "rules/table.h"

enum {
    LSP_ERROR = 1,
    LSP_WARNING,
    LSP_INFORMATION,
    LSP_HINT
};

static unsigned severity_of(const struct result *result)
{
    if (result->severity != SEVERITY_NOTE)
        return result->severity == SEVERITY_ERROR ? LSP_ERROR : LSP_WARNING;
    /* A game may have thousands, and editors keep hints out of their list of problems. */
    return result->rule == RULE_UNUSED_ASSET ? LSP_HINT : LSP_INFORMATION;
}

void add_diagnostic(struct texts *texts, cJSON *list, struct tree *tree,
                    const struct result *result)
{
    cJSON *diagnostic = json_add_object(list, NULL);
    struct str message = result_sentence(&texts->arena, result);

    if (result->help.len)
        message = str_format(&texts->arena, "%.*s\n%.*s", STR_ARG(message), STR_ARG(result->help));
    texts_add_range(texts, diagnostic, "range", tree, result->place.path,
                    result->place.location.span);
    json_add_count(diagnostic, "severity", severity_of(result));
    if (result->rule)
        json_add_word(diagnostic, "code", rule_row(result->rule)->name);
    json_add_word(diagnostic, "source", "assetlint");
    json_add_text(diagnostic, "message", message);
    cJSON *related =
        result->related_count ? json_add_array(diagnostic, "relatedInformation") : NULL;
    for (size_t i = 0; i < result->related_count; i++) {
        const struct place *place = &result->related[i];
        cJSON *information = json_add_object(related, NULL);

        texts_add_location(texts, information, "location", tree, place->path, place->location.span);
        json_add_text(information, "message", place->message);
    }
}
