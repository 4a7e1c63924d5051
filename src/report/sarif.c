/* SARIF 2.1.0, with all that GitHub's code scanning needs. Each result has a line of its own. */
#include "base/percent.h"
#include "report/ci.h"
#include "report/formats.h"
#include "report/json_values.h"
#include "rules/table.h"

/* In a message, braces mark an argument and square brackets a link. */
static void add_literally(struct buffer *out, struct str text)
{
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];

        if (c == '{' || c == '}')
            buffer_add_char(out, c);
        else if (c == '[' || c == ']' || (c == '\\' && strchr("[]\\", str_at(text, i + 1))))
            buffer_add_char(out, '\\');
        buffer_add_char(out, c);
    }
}

static void add_message(cJSON *parent, const char *key, struct str text, struct str links)
{
    struct buffer escaped = {0};

    add_literally(&escaped, text);
    buffer_add(&escaped, links);
    json_add_text(json_add_object(parent, key), "text", buffer_str(&escaped));
    buffer_free(&escaped);
}

static void add_location(struct arena *arena, cJSON *location, const struct place *place)
{
    struct ci_place at = ci_place_of(place);
    cJSON *physical = json_add_object(location, "physicalLocation");

    json_add_text(json_add_object(physical, "artifactLocation"), "uri",
                  percent_encoded(arena, at.path));
    cJSON *region = json_add_object(physical, "region");
    json_add_count(region, "startLine", at.start.line);
    json_add_count(region, "startColumn", at.start.column);
    json_add_count(region, "endLine", at.end.line);
    json_add_count(region, "endColumn", at.end.column);
}

/* Returns the links to them, without which GitHub shows none. */
static struct str add_related(struct arena *arena, cJSON *object, const struct result *result)
{
    cJSON *related = result->related_count ? json_add_array(object, "relatedLocations") : NULL;
    struct buffer links = {0};

    for (size_t i = 0; i < result->related_count; i++) {
        const struct place *place = &result->related[i];
        struct str label = place->message.len ? place->message : STR("related");
        cJSON *location = json_add_object(related, NULL);

        json_add_count(location, "id", i + 1);
        add_location(arena, location, place);
        add_message(location, "message", label, STR(""));
        buffer_add(&links, i ? STR(", [") : STR("\nsee: ["));
        add_literally(&links, label);
        buffer_format(&links, "](%zu)", i + 1);
    }
    return buffer_finish(&links, arena);
}

static void write_result(struct buffer *out, const struct result *result, struct str fingerprint)
{
    struct arena scratch = {0};
    cJSON *object = json_new_object();

    json_add_word(object, "ruleId", rule_row(result->rule)->name);
    json_add_count(object, "ruleIndex", result->rule - 1U);
    json_add_word(object, "level", severity_name(result->severity));
    add_location(&scratch, json_add_object(json_add_array(object, "locations"), NULL),
                 &result->place);
    add_message(object, "message", ci_text(&scratch, result),
                add_related(&scratch, object, result));
    json_add_text(json_add_object(object, "partialFingerprints"), "assetlint/v1", fingerprint);
    json_finish(out, object);
    arena_free(&scratch);
}

static void write_rule(struct buffer *out, const struct rule_row *row)
{
    cJSON *rule = json_new_object();

    json_add_word(rule, "id", row->name);
    add_message(rule, "shortDescription", str_from(row->summary), STR(""));
    add_message(rule, "fullDescription", str_from(row->why), STR(""));
    add_message(rule, "help", str_from(row->repair), STR(""));
    json_add_word(json_add_object(rule, "defaultConfiguration"), "level",
                  severity_name(row->severity));
    json_finish(out, rule);
}

void write_sarif(struct buffer *out, const struct report *report, const struct report_style *style)
{
    struct arena scratch = {0};
    const struct str *fingerprints = ci_fingerprints(&scratch, report);

    (void)style;
    buffer_add(out, STR("{\"$schema\":\"https://json.schemastore.org/sarif-2.1.0.json\","
                        "\"version\":\"2.1.0\",\n\"runs\":[{\"columnKind\":\"unicodeCodePoints\",\n"
                        "\"tool\":{\"driver\":{\"name\":\"" PACKAGE_NAME
                        "\",\"version\":\"" PACKAGE_VERSION "\",\"rules\":["));
    for (enum rule rule = RULE_NONE + 1; rule < RULE_COUNT; rule++) {
        buffer_add(out, rule > RULE_NONE + 1 ? STR(",\n") : STR("\n"));
        write_rule(out, rule_row(rule));
    }
    buffer_add(out, STR("]}},\n\"results\":["));
    for (size_t i = 0; i < report->results.count; i++) {
        buffer_add(out, i ? STR(",\n") : STR("\n"));
        write_result(out, &report->results.items[i], fingerprints[i]);
    }
    buffer_add(out, STR("]}]}\n"));
    arena_free(&scratch);
}
