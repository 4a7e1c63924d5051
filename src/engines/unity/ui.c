/* The addresses in UI Toolkit's documents and style sheets, resolved as in URIHelpers.cs. */
#include "base/path.h"
#include "engines/unity/unity.h"

static const struct site source = {
    .noun = "UI file",
    .tag = UNITY_HARD,
    .wrong_case = SEVERITY_WARNING,
    .consequence = "so this document fails to import",
    .backslash_is_case = true,
    .keys_must_agree = true,
};

static const struct site url = {
    .noun = "asset",
    .tag = UNITY_SOFT,
    .missing = SEVERITY_WARNING,
    .wrong_case = SEVERITY_WARNING,
    .backslash_is_case = true,
    .keys_must_agree = true,
};

/* A custom control's attribute, which may be of any type. */
static const struct site attribute = {.missing = SEVERITY_OFF};

struct sheet {
    struct reader *r;
    struct str text;
    bool is_xml;
};

static const struct {
    struct str written;
    char meant;
} entities[] = {
    {STR_INIT("&amp;"), '&'}, {STR_INIT("&quot;"), '"'}, {STR_INIT("&apos;"), '\''},
    {STR_INIT("&lt;"), '<'},  {STR_INIT("&gt;"), '>'},   {STR_INIT("&#39;"), '\''},
    {STR_INIT("&#34;"), '"'}, {STR_INIT("&#38;"), '&'},  {STR_INIT("&#x27;"), '\''},
    {STR_INIT("&#32;"), ' '}, {STR_INIT("&#10;"), '\n'}, {STR_INIT("&#x20;"), ' '},
};

/* Takes one character, which in XML may be written as an entity, off a text that is not empty. */
static char take_char(const struct sheet *sheet, struct str *rest)
{
    char c = rest->ptr[0];

    for (size_t i = 0; c == '&' && sheet->is_xml && i < COUNT_OF(entities); i++)
        if (str_take_prefix(rest, entities[i].written))
            return entities[i].meant;
    *rest = (struct str){rest->ptr + 1, rest->len - 1};
    return c;
}

/* Takes the text up to the first of `ends`, and that too. */
static struct str take_until(const struct sheet *sheet, struct str *rest, const char *ends)
{
    struct str taken = {rest->ptr, 0};

    while (rest->len && !strchr(ends, take_char(sheet, rest)))
        taken.len = (size_t)(rest->ptr - taken.ptr);
    return taken;
}

static struct str decoded(const struct sheet *sheet, struct str written)
{
    char *path = arena_bytes(sheet->r->arena, written.len);
    size_t length = 0;

    while (written.len) {
        int high = hex_value(str_at(written, 1));
        int low = hex_value(str_at(written, 2));

        if (written.ptr[0] == '%' && high >= 0 && low >= 0) {
            path[length++] = (char)(high << 4 | low);
            written = str_skip(written, 3);
        } else {
            path[length++] = take_char(sheet, &written);
        }
    }
    return (struct str){path, length};
}

static bool find_relative(struct reader *r, struct str path, struct fallback *found)
{
    struct spelling spelling = {.folder = path_folder(r->path), .may_climb = true, .is_uri = true};

    if (!unity_find_path(r, spelling, path_join(r->arena, path_folder(unity_own_path(r)), path),
                         found))
        return false;
    /* From one package into another, the way on disk is not the editor's. */
    found->spelling = str_eq(found->key.text, path_key(r->arena, &spelling, path).text)
                          ? arena_copy(r->arena, &spelling, 1, sizeof spelling)
                          : NULL;
    return true;
}

static bool find_path(const struct sheet *sheet, struct str written, struct fallback *found)
{
    static const struct str from_root[] = {STR_INIT("project://database/"), STR_INIT("project:///"),
                                           STR_INIT("project:/"), STR_INIT("/")};
    struct str path = decoded(sheet, written);
    size_t i = 0;

    while (i < COUNT_OF(from_root) && !str_take_prefix(&path, from_root[i]))
        i++;
    if (!path.len || str_contains(path, STR(":")) ||
        !(i < COUNT_OF(from_root)
              ? unity_find_path(sheet->r, (struct spelling){from_root[i], .is_uri = true}, path,
                                found)
              : find_relative(sheet->r, path, found)))
        return false;
    found->span = unity_span(sheet->text, written);
    found->written = written;
    return true;
}

/* Empty if the query has none. */
static struct str guid_in(struct str query)
{
    struct str rest = str_skip(query, str_find(query, 0, STR("guid=")));

    str_take_prefix(&rest, STR("guid="));
    struct str guid = str_slice(rest, 0, GUID_LENGTH);
    return unity_is_guid(guid) ? guid : STR("");
}

static void refer_to(const struct sheet *sheet, const struct site *site, struct str address)
{
    struct str written = take_until(sheet, &address, "?#");
    struct str guid = guid_in(address);
    struct fallback path = {0};

    if (unity_is_built_in(guid))
        return;
    if (find_path(sheet, written, &path)) {
        unity_emit_address(sheet->r, site, sheet->text, guid, &path);
    } else if (guid.len) {
        /* The path is in a package that the tree lacks, and so most likely is the GUID. */
        unity_emit_guid(sheet->r, site == &attribute ? site : &unity_soft_site, guid,
                        unity_span(sheet->text, guid));
    }
}

static void skip_past(struct str *rest, struct str end)
{
    size_t at = str_find(*rest, 0, end);

    *rest = at == NOT_FOUND ? STR("") : str_skip(*rest, at + end.len);
}

/* Takes a quoted string if one is next, and gives what it holds. */
static bool take_string(const struct sheet *sheet, struct str *rest, struct str *string)
{
    struct str after = *rest;

    if (!after.len)
        return false;
    char quote = take_char(sheet, &after);
    if (quote != '"' && quote != '\'')
        return false;
    *string = take_until(sheet, &after, quote == '"' ? "\"\n" : "'\n");
    *rest = after;
    return true;
}

static void scan_style(const struct sheet *sheet, struct str rest)
{
    for (struct str address; rest.len;) {
        if (str_take_prefix(&rest, STR("/*"))) {
            skip_past(&rest, STR("*/"));
        } else if (str_take_prefix(&rest, STR("url("))) {
            rest = str_trim_start(rest);
            if (!take_string(sheet, &rest, &address))
                address = str_trim(take_until(sheet, &rest, ")\n"));
            refer_to(sheet, &url, address);
        } else if (str_take_prefix(&rest, STR("@import"))) {
            rest = str_trim_start(rest);
            if (take_string(sheet, &rest, &address))
                refer_to(sheet, &url, address);
        } else if (!take_string(sheet, &rest, &address)) {
            take_char(sheet, &rest);
        }
    }
}

static struct str take_name(struct str *rest)
{
    size_t length = 0;

    *rest = str_trim_start(*rest);
    while (length < rest->len && !is_blank(rest->ptr[length]) &&
           !is_one_of(rest->ptr[length], "=/<>"))
        length++;
    struct str name = str_slice(*rest, 0, length);
    *rest = str_skip(*rest, length);
    *rest = str_trim_start(*rest);
    return name;
}

static void scan_element(const struct sheet *sheet, struct str *rest)
{
    struct str element = take_name(rest);

    element = str_skip(element, str_find_last(element, ':') + 1);
    for (struct str name; (name = take_name(rest)).len && str_take_prefix(rest, STR("="));) {
        *rest = str_trim_start(*rest);
        char quote = str_at(*rest, 0);
        if (quote != '"' && quote != '\'')
            return;
        *rest = str_skip(*rest, 1);
        struct str value = str_split(rest, quote);
        if (str_is(name, "style"))
            scan_style(sheet, value);
        else if (str_is(name, "src") && str_among(element, "Style Template"))
            refer_to(sheet, &source, str_trim(value));
        else if (str_starts(value, STR("project:/")))
            refer_to(sheet, &attribute, value);
    }
}

void unity_read_uxml(struct reader *r)
{
    struct sheet sheet = {r, .is_xml = true};

    if (!read_text(r, &sheet.text, NULL))
        return;
    for (struct str rest = sheet.text; rest.len;) {
        skip_past(&rest, STR("<"));
        if (str_take_prefix(&rest, STR("!--")))
            skip_past(&rest, STR("-->"));
        else if (str_take_prefix(&rest, STR("![CDATA[")))
            skip_past(&rest, STR("]]>"));
        else
            scan_element(&sheet, &rest);
    }
}

void unity_read_style_sheet(struct reader *r)
{
    struct sheet sheet = {r};

    if (read_text(r, &sheet.text, NULL))
        scan_style(&sheet, sheet.text);
}
