#include "engines/sosage/conversions.h"

bool sosage_is_capitalized(struct str id)
{
    return str_at(id, 0) != to_lower(str_at(id, 0));
}

struct str sosage_capitalize(struct arena *arena, struct str id)
{
    if (str_take_prefix(&id, STR("é")))
        return str_concat(arena, STR("É"), id);
    if (!is_letter(str_at(id, 0)))
        return id;
    char capital = (char)(to_lower(id.ptr[0]) - 'a' + 'A');
    return str_concat(arena, (struct str){&capital, 1}, str_skip(id, 1));
}

/* With a small letter, since that is how people write them and how we suggest them. */
struct str sosage_function_key(struct arena *arena, struct str id)
{
    if (str_take_prefix(&id, STR("É")))
        return str_concat(arena, STR("é"), id);
    if (!sosage_is_capitalized(id))
        return id;
    return str_concat(arena, str_lower(arena, str_slice(id, 0, 1)), str_skip(id, 1));
}

int sosage_atoi(struct str text)
{
    enum {
        LARGEST = 100000000
    };
    int value = 0;

    text = str_trim(text);
    bool is_negative = str_take_prefix(&text, STR("-"));
    if (!is_negative)
        str_take_prefix(&text, STR("+"));
    for (size_t i = 0; is_digit(str_at(text, i)) && value < LARGEST; i++)
        value = value * 10 + (text.ptr[i] - '0');
    return is_negative ? -value : value;
}

static size_t count_digits(struct str *text)
{
    size_t count = 0;

    while (is_digit(str_at(*text, count)))
        count++;
    *text = str_skip(*text, count);
    return count;
}

static void skip_sign(struct str *text)
{
    if (!str_take_prefix(text, STR("+")))
        str_take_prefix(text, STR("-"));
}

bool sosage_is_number(struct str text)
{
    text = str_trim(text);
    skip_sign(&text);
    size_t digits = count_digits(&text);
    if (str_take_prefix(&text, STR(".")))
        digits += count_digits(&text);
    if (to_lower(str_at(text, 0)) == 'e') {
        text = str_skip(text, 1);
        skip_sign(&text);
        if (!count_digits(&text))
            return false;
    }
    return digits && !text.len;
}

bool sosage_is_junk(const struct sense *sense, const struct node *value)
{
    struct str text = node_string(value);

    if (sense->type == SENSE_NUMBER)
        return !sosage_is_number(text);
    return !str_is(text, "true") && !str_is(text, "false");
}

struct finding sosage_describe_junk(struct arena *arena, const struct sense *sense,
                                    const struct node *value)
{
    struct str text = node_string(value);
    struct str found = node_is_scalar(value) ? str_format(arena, "'%.*s'", STR_ARG(text))
                                             : str_from(node_type_name(value->type));
    struct finding finding = {
        .rule = RULE_SCHEMA_ERROR,
        .severity = SEVERITY_WARNING,
        .span = node_mark(value),
        .target = text,
    };

    if (sense->type == SENSE_NUMBER) {
        finding.message = str_format(arena, "%.*s is not a number, so the engine reads %d",
                                     STR_ARG(found), sosage_atoi(text));
        finding.help = STR("write a number, with a dot before any decimals");
    } else {
        finding.message = str_format(arena, "the engine reads %.*s as false", STR_ARG(found));
        finding.help = STR("write 'true' or 'false', in small letters");
    }
    if (sense->help)
        finding.help = str_from(sense->help);
    return finding;
}
