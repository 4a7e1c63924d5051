/*
 * XML to a document, by expat.
 *
 * An element is a mapping. Each attribute is a string member, whose span has its quotes. The child
 * elements of one name are one member, which is a list even if there is only one. The element's own
 * text, trimmed, is the member "#text" if there is any. The root is a mapping that holds the root
 * element. Names keep their prefixes, and namespaces are not resolved.
 *
 * Nothing is ever loaded: an external DTD is passed over, and a reference to an external entity is
 * a fault. Internal entities may expand a text of more than 1 MiB to at most four times its size.
 */
#ifndef SYNTAX_XML_H
#define SYNTAX_XML_H

#include "syntax/document.h"

struct xml_document {
    const struct node *root; /* null if there is a fault */
    struct syntax_fault fault;
};

/* Pass UTF-16 through text_decode first. Borrows `text`. */
struct xml_document xml_parse(struct arena *arena, struct str text);

/* Whether the node is the list of an element's children of one name. */
bool xml_is_siblings(const struct node *node);
/*
 * The text of an element, or of the first in a list of them. Any other node is returned as it is.
 */
const struct node *xml_scalar(const struct node *node);

/*
 * Where the bytes `part` of a string's value stand in `text`, in which they may be written with
 * entities. False if no run of the text spells just that part.
 */
bool xml_locate_part(struct str text, const struct node *string, struct span part,
                     struct span *span);
/* Takes one character of XML text, with a predefined or numeric entity undone. */
int32_t xml_take_character(struct str *text);

#endif
