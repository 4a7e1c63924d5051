/* The addresses in UI Toolkit's documents and style sheets, resolved as in URIHelpers.cs. */
#include "base/path.h"
#include "base/percent.h"
#include "base/unicode.h"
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

enum {
    LAST_CODE_POINT = 0x10FFFF
};

/* After "&#": the number in "233;" or "xE9;". */
static int32_t take_code_point(struct str *rest)
{
    int base = str_take_prefix(rest, STR("x")) ? 16 : 10;
    int32_t value = 0;

    for (; hex_value(str_at(*rest, 0)) >= 0 && value <= LAST_CODE_POINT; *rest = str_skip(*rest, 1))
        value = value * base + hex_value(rest->ptr[0]);
    str_take_prefix(rest, STR(";"));
    return value;
}

/* After an `&`, which stands for itself if no entity follows. */
static int32_t take_entity(struct str *rest)
{
    static const struct {
        struct str written;
        char meant;
    } named[] = {
        {STR_INIT("amp;"), '&'}, {STR_INIT("quot;"), '"'}, {STR_INIT("apos;"), '\''},
        {STR_INIT("lt;"), '<'},  {STR_INIT("gt;"), '>'},
    };

    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (str_take_prefix(rest, named[i].written))
            return named[i].meant;
    return str_take_prefix(rest, STR("#")) ? take_code_point(rest) : '&';
}

/* Takes one character off a text that is not empty. */
static int32_t take_char(const struct sheet *sheet, struct str *rest)
{
    unsigned char byte = (unsigned char)rest->ptr[0];
    int32_t c = utf8_take(rest);

    if (!sheet->is_xml)
        return c;
    /* XML may declare Latin-1. */
    if (c < 0)
        return byte;
    return c == '&' ? take_entity(rest) : c;
}

/* Takes the text up to the first of `ends`, and that too. */
static struct str take_until(const struct sheet *sheet, struct str *rest, const char *ends)
{
    struct str whole = *rest;
    size_t length = 0;

    while (rest->len) {
        int32_t c = take_char(sheet, rest);

        if (c <= '~' && is_one_of((char)c, ends))
            break;
        length = whole.len - rest->len;
    }
    return str_slice(whole, 0, length);
}

static struct str decoded(const struct sheet *sheet, struct str written)
{
    struct buffer text = {0};

    while (written.len)
        utf8_add(&text, take_char(sheet, &written));
    return percent_decoded(sheet->r->arena, buffer_finish(&text, sheet->r->arena));
}

static bool find_relative(struct reader *r, struct str path, struct fallback *found)
{
    struct spelling spelling = {.folder = path_folder(r->path), .may_climb = true, .is_uri = true};
    struct str folder = path_folder(unity_own_path(r));
    struct str target = path_tidy(r->arena, path_join(r->arena, folder, path));

    /* A URI climbs no higher than its root. A linked folder may itself lie above that. */
    while (!path_escapes(folder) && str_starts(target, STR("../")))
        target = str_skip(target, STR("../").len);
    if (!unity_find_path(r, spelling, target, found))
        return false;
    /* From one package into another, the way on disk is not the editor's. */
    found->spelling = str_eq(found->key.text, path_key(r->arena, &spelling, path).text)
                          ? arena_copy(r->arena, &spelling, 1, sizeof spelling)
                          : NULL;
    return true;
}

/* Takes what makes a path start at the project's root: "project://HOST/", "project:/" or "/". */
static struct str take_root(struct str *path)
{
    struct str whole = *path;

    if (str_take_prefix(path, STR("project://")))
        str_split(path, '/');
    else if (!str_take_prefix(path, STR("project:/")))
        str_take_prefix(path, STR("/"));
    return str_slice(whole, 0, whole.len - path->len);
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
    struct reader *r = sheet->r;
    struct str written = take_until(sheet, &address, "?#");
    struct str guid = guid_in(address);
    struct str path = decoded(sheet, written);
    struct spelling root = {take_root(&path), .is_uri = true};
    struct fallback found = {.span = unity_span(sheet->text, written), .written = written};

    /* A colon is left by another scheme, such as "unity-theme:". */
    if (unity_is_built_in(guid) || str_contains(path, STR(":")))
        return;
    if (path.len && (root.prefix.len ? unity_find_path(r, root, path, &found)
                                     : find_relative(r, path, &found))) {
        unity_emit_address(r, site, sheet->text, guid, &found);
        return;
    }
    /* If the path is in a package that the tree lacks, so most likely is the GUID. */
    if (path.len && site != &attribute)
        site = &unity_soft_site;
    unity_emit_guid(r, site, guid, unity_span(sheet->text, guid));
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
    int32_t quote = take_char(sheet, &after);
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
