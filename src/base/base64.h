/* Base 64, as in RFC 4648. None of our libraries has a decoder. */
#ifndef BASE_BASE64_H
#define BASE_BASE64_H

#include "base/str.h"

/* Empty if the text has any other byte, or lacks its padding. */
struct str base64_decode(struct arena *arena, struct str text);

#endif
