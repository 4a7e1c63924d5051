#include "syntax/xml.h"

#define XML_DTD /* expat declares its limits on entities only under this name */
#include <expat.h>

#include "base/unicode.h"

enum {
    FREE_EXPANSION = 1 << 20, /* bytes, before the factor applies */
    MOST_EXPANSION_FACTOR = 4,
    DEEPEST_ELEMENT = DEEPEST_NESTING / 2 - 1, /* each is a mapping within a list */
    FARTHEST_PART =
        4096, /* each part is sought from the start of its string, so this bounds the work */
    LAST_CODE_POINT = 0x10FFFF
};

#define TEXT_KEY STR("#text")

struct open_element {
    const struct node *name;
    struct node *node;
    size_t first_member; /* in `pending` */
    size_t text_start;   /* in `texts` */
    struct span text_span;
};

struct builder {
    struct arena *arena;
    struct str text;
    XML_Parser parser;
    struct open_element open[DEEPEST_ELEMENT + 1]; /* the first is the document itself */
    size_t depth;
    LIST(struct member) pending; /* the attributes and children of every open element */
    struct buffer texts;         /* and their texts so far */
    size_t values;
    struct syntax_fault fault;
};

static struct span event_span(const struct builder *b)
{
    XML_Index index = XML_GetCurrentByteIndex(b->parser);
    size_t start = index < 0 ? 0 : (size_t)index;

    return span_of(start, start + (size_t)XML_GetCurrentByteCount(b->parser));
}

static void stop(struct builder *b, struct syntax_fault fault)
{
    b->fault = fault;
    XML_StopParser(b->parser, XML_FALSE);
}

static struct node *new_node(struct builder *b, enum node_type type, struct span span)
{
    struct node *node = ARENA_NEW(b->arena, struct node);

    *node = (struct node){.type = type, .is_xml = true, .span = span};
    return node;
}

/* Borrows the value from the text where that spells it byte for byte. */
static struct node *new_string(struct builder *b, struct str value, struct span span,
                               bool is_quoted)
{
    struct node *node = new_node(b, NODE_STRING, span);
    struct str written = str_slice(b->text, span.start + is_quoted, span.end - is_quoted);

    node->is_quoted = is_quoted;
    node->text = str_eq(written, value) ? written : str_copy(b->arena, value);
    return node;
}

/* Expat gives the place of a tag but not of its parts. This finds the next name in one. */
static struct span next_name(struct str tag, size_t at)
{
    while (is_blank(str_at(tag, at)))
        at++;
    size_t end = at;
    while (end < tag.len && !is_blank(tag.ptr[end]) && !is_one_of(tag.ptr[end], "=/>"))
        end++;
    return span_of(at, end);
}

static struct span next_value(struct str tag, size_t at)
{
    while (at < tag.len && tag.ptr[at] != '"' && tag.ptr[at] != '\'')
        at++;
    size_t close = str_find_char(tag, at + 1, str_at(tag, at));
    return close == NOT_FOUND ? span_of(at, at) : span_of(at, close + 1);
}

static void XMLCALL open_element(void *context, const char *name, const char **attributes)
{
    struct builder *b = context;
    struct span whole = event_span(b);
    struct str tag = str_slice(b->text, 0, whole.end);
    /* All that an entity expands to has the span of the entity. */
    bool is_written = str_at(tag, whole.start) == '<';
    /* The others are defaults from a DTD, which stand nowhere in the tag. */
    size_t count = (size_t)XML_GetSpecifiedAttributeCount(b->parser) / 2;
    struct span last = is_written ? next_name(tag, whole.start + 1) : whole;

    b->values += 1 + count;
    if (b->depth == DEEPEST_ELEMENT || b->values > MOST_VALUES) {
        struct syntax_fault too_deep = {
            whole, str_format(b->arena, "elements are nested more than %d deep", DEEPEST_ELEMENT),
            .is_limit = true};

        stop(b, b->values > MOST_VALUES ? too_many_values(b->arena) : too_deep);
        return;
    }
    b->open[++b->depth] =
        (struct open_element){new_string(b, str_from(name), last, false),
                              new_node(b, NODE_MAP, whole), b->pending.count, b->texts.len};
    for (size_t i = 0; i < count; i++) {
        struct span key = is_written ? next_name(tag, last.end) : whole;

        last = is_written ? next_value(tag, key.end) : whole;
        LIST_ADD(b->arena, &b->pending,
                 (struct member){new_string(b, str_from(attributes[2 * i]), key, false),
                                 new_string(b, str_from(attributes[2 * i + 1]), last, is_written)});
    }
}

static void XMLCALL add_text(void *context, const char *bytes, int length)
{
    struct builder *b = context;
    struct open_element *element = &b->open[b->depth];
    struct str piece = {bytes, (size_t)length};
    bool is_first = b->texts.len == element->text_start;

    if (str_trim_start(piece).len) {
        struct span span = event_span(b);
        struct str written = str_slice(b->text, span.start, span.end);

        if (is_first)
            element->text_span.start = span.end - (uint32_t)str_trim_start(written).len;
        element->text_span.end =
            span.end - (uint32_t)(str_trim_start(written).len - str_trim(written).len);
    }
    buffer_add(&b->texts, is_first ? str_trim_start(piece) : piece);
}

static int compare_places(const void *a, const void *b)
{
    const struct member *x = a;
    const struct member *y = b;

    return ORDER_OF(x->key->span.start, y->key->span.start);
}

static int compare_names(const void *a, const void *b)
{
    int order =
        str_compare(((const struct member *)a)->key->text, ((const struct member *)b)->key->text);

    return order ? order : compare_places(a, b);
}

/* An attribute that shares its name with child elements is the first item of their list. */
static const struct node *list_of_siblings(struct builder *b, const struct member *run,
                                           size_t count)
{
    struct node *list =
        new_node(b, NODE_LIST, span_of(run->value->span.start, run[count - 1].value->span.end));
    struct member *items = ARENA_ARRAY(b->arena, struct member, count);

    for (size_t i = 0; i < count; i++)
        items[i].value = run[i].value;
    list->members = items;
    list->count = count;
    return list;
}

/* Moves the element's pending members into its node, one for each name. */
static void gather_members(struct builder *b, const struct open_element *element)
{
    size_t count = b->pending.count - element->first_member;
    struct member *members = count ? &b->pending.items[element->first_member] : NULL;
    size_t names = 0;
    bool has_children = false;

    for (size_t i = 0; i < count; i++)
        has_children |= members[i].value->type == NODE_MAP;
    if (has_children)
        sort_items(members, count, sizeof *members, compare_names);
    for (size_t start = 0, end = 0; start < count; start = end) {
        struct member member = members[start];

        while (end < count && str_eq(members[end].key->text, member.key->text))
            end++;
        if (end - start > 1 || member.value->type == NODE_MAP)
            member.value = list_of_siblings(b, &members[start], end - start);
        members[names++] = member;
    }
    sort_items(members, names, sizeof *members, compare_places);
    element->node->members = arena_copy(b->arena, members, names, sizeof *members);
    element->node->count = names;
    b->pending.count = element->first_member;
}

static void XMLCALL close_element(void *context, const char *name)
{
    struct builder *b = context;
    const struct open_element *element = &b->open[b->depth];
    struct str text = str_trim(str_skip(buffer_str(&b->texts), element->text_start));
    uint32_t end = event_span(b).end;

    (void)name;
    /* Expat still closes an empty element after it has been told to stop. */
    if (b->fault.message.len)
        return;
    if (text.len)
        LIST_ADD(b->arena, &b->pending,
                 (struct member){new_string(b, TEXT_KEY, element->text_span, false),
                                 new_string(b, text, element->text_span, false)});
    b->texts.len = element->text_start;
    if (end > element->node->span.end)
        element->node->span.end = end;
    gather_members(b, element);
    LIST_ADD(b->arena, &b->pending, (struct member){element->name, element->node});
    b->depth--;
}

static int XMLCALL refuse_external_entity(XML_Parser parser, const char *context, const char *base,
                                          const char *system_id, const char *public_id)
{
    (void)parser, (void)context, (void)base, (void)system_id, (void)public_id;
    return XML_STATUS_ERROR;
}

static const char *help_for(enum XML_Error error, struct str text, size_t at)
{
    struct str rest = str_skip(text, at);

    if (error == XML_ERROR_UNKNOWN_ENCODING || error == XML_ERROR_INCORRECT_ENCODING ||
        (rest.len && utf8_take(&rest) <= 0))
        return "save the file as UTF-8, and say so in its <?xml ...?> line if it has one";
    if (error == XML_ERROR_MISPLACED_XML_PI)
        return "remove all that stands before <?xml, even spaces and blank lines";
    if (error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN)
        return "the file may have been cut short: restore it, or save it again";
    if (error == XML_ERROR_TAG_MISMATCH)
        return "close the elements in the reverse order of their opening";
    if (error == XML_ERROR_JUNK_AFTER_DOC_ELEMENT)
        return "put all elements inside one root element";
    if (error == XML_ERROR_DUPLICATE_ATTRIBUTE)
        return "remove one of the two";
    return "check the quotes and brackets here, and write &amp; for & and &lt; for <";
}

static struct syntax_fault parser_fault(const struct builder *b)
{
    enum XML_Error error = XML_GetErrorCode(b->parser);
    size_t at = event_span(b).start;
    struct span span = at < b->text.len ? span_of(at, at + 1) : WHOLE_FILE;
    struct str problem = str_from(XML_ErrorString(error));

    must_have(error == XML_ERROR_NO_MEMORY ? NULL : b->parser);
    if (error == XML_ERROR_AMPLIFICATION_LIMIT_BREACH)
        return (struct syntax_fault){span, STR("its entities expand too far"), .is_limit = true};
    if (error == XML_ERROR_EXTERNAL_ENTITY_HANDLING)
        return (struct syntax_fault){
            span, STR("this entity stands for another file, and such files are never loaded"),
            .is_limit = true};
    if (error == XML_ERROR_NO_ELEMENTS && b->depth) {
        span = b->open[b->depth].name->span;
        problem = str_format(b->arena, "the file ends before <%.*s> is closed",
                             STR_ARG(b->open[b->depth].name->text));
    }
    return (struct syntax_fault){
        span, str_format(b->arena, "this is not valid XML: %.*s", STR_ARG(problem)),
        str_from(help_for(error, b->text, at))};
}

struct xml_document xml_parse(struct arena *arena, struct str text)
{
    /*
     * The declaration is out of date once UTF-16 has been decoded, and does not matter for ASCII.
     */
    const char *encoding = str_starts(text, UTF8_BOM) || is_ascii(text) ? "UTF-8" : NULL;
    struct builder b = {arena, text, must_have(XML_ParserCreate(encoding))};

    b.open[0].node = new_node(&b, NODE_MAP, span_of(0, text.len));
    XML_SetUserData(b.parser, &b);
    XML_SetElementHandler(b.parser, open_element, close_element);
    XML_SetCharacterDataHandler(b.parser, add_text);
    XML_SetExternalEntityRefHandler(b.parser, refuse_external_entity);
    XML_SetBillionLaughsAttackProtectionActivationThreshold(b.parser, FREE_EXPANSION);
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(b.parser, MOST_EXPANSION_FACTOR);
    if (XML_Parse(b.parser, text.len ? text.ptr : "", (int)text.len, XML_TRUE) == XML_STATUS_OK)
        gather_members(&b, &b.open[0]);
    else if (!b.fault.message.len)
        b.fault = parser_fault(&b);
    XML_ParserFree(b.parser);
    buffer_free(&b.texts);
    return (struct xml_document){b.fault.message.len ? NULL : b.open[0].node, b.fault};
}

bool xml_is_siblings(const struct node *node)
{
    return node_is(node, NODE_LIST) && node->is_xml;
}

const struct node *xml_scalar(const struct node *node)
{
    if (xml_is_siblings(node))
        node = node_item(node, 0);
    return node_is(node, NODE_MAP) && node->is_xml ? node_find(node, TEXT_KEY) : node;
}

int32_t xml_take_character(struct str *text)
{
    static const struct {
        struct str written;
        char meant;
    } entities[] = {
        {STR_INIT("&amp;"), '&'}, {STR_INIT("&quot;"), '"'}, {STR_INIT("&apos;"), '\''},
        {STR_INIT("&lt;"), '<'},  {STR_INIT("&gt;"), '>'},   {STR_INIT("\r\n"), '\n'},
    };
    int32_t value = 0;

    for (size_t i = 0; i < COUNT_OF(entities); i++)
        if (str_take_prefix(text, entities[i].written))
            return entities[i].meant;
    if (!str_take_prefix(text, STR("&#"))) {
        int32_t byte = (unsigned char)text->ptr[0];

        /* A file that expat has accepted with such a byte declares Latin-1. */
        return (value = utf8_take(text)) < 0 ? byte : value;
    }
    int base = str_take_prefix(text, STR("x")) ? 16 : 10;
    for (; hex_value(str_at(*text, 0)) >= 0 && value <= LAST_CODE_POINT; *text = str_skip(*text, 1))
        value = value * base + hex_value(text->ptr[0]);
    str_take_prefix(text, STR(";"));
    return value;
}

bool xml_locate_part(struct str text, const struct node *string, struct span part,
                     struct span *span)
{
    size_t end = string->span.end - string->is_quoted;
    struct str written = str_slice(text, string->span.start + string->is_quoted, end);
    struct str value = string->text;
    size_t start = NOT_FOUND;

    if (written.ptr == value.ptr) {
        *span = span_of(end - value.len + part.start, end - value.len + part.end);
        return true;
    }
    for (size_t at = 0;; at = string->text.len - value.len) {
        if (at == part.start)
            start = end - written.len;
        if (at == part.end && start != NOT_FOUND) {
            *span = span_of(start, end - written.len);
            return true;
        }
        if (!written.len || !value.len || at > FARTHEST_PART)
            return false;
        int32_t ours = xml_take_character(&written);
        int32_t theirs = utf8_take(&value);
        /* In an attribute, a line break or a tab has become a space. */
        if (ours != theirs && !(ours < ' ' && theirs <= ' '))
            return false;
    }
}
